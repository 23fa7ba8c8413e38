"""Readers and writers, one file format to a module."""
