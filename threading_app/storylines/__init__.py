"""Storylines on the site: runs, references, pages and routes."""
