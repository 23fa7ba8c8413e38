"""Full-text search of a project's articles, and collections made from its hits."""
