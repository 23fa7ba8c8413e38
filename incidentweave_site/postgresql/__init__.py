"""Django's PostgreSQL backend, made to take all that SQLite takes."""
