"""Import, export and the sample project."""
