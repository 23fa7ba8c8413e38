"""Runs of threading systems, storylines, and the graph and comparison pages."""
