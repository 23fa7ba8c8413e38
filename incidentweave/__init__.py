"""Incident threading for news. Plain Python: nothing here needs Django or a database."""

__version__ = "0.1.0"
