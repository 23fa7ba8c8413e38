"""Tuning, cross-validation and the tables that report them."""
