"""Scores for networks, and agreement between coders."""
