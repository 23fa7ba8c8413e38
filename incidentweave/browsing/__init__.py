"""A network as a reader meets it: cards, topics, search, and the geometry of its drawings."""
