"""News as people have it. `gathering.gather` turns any mix of files into collections."""
