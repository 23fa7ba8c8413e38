"""The reader: one viewer for every network, and its pictures and offline copy."""
