"""Stored networks, the three steps of annotation, and agreement."""
