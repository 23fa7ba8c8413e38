"""Development tools that the tests and benchmarks share. They are not part of the package."""
