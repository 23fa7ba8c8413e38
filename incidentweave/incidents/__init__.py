"""Threading systems, and the clustering and linking that they share."""
