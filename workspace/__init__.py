"""Accounts, projects, members, documents, collections and jobs."""
