"""Storylines: the systems that turn many articles into a few dated entries."""
