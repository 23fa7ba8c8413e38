"""Full-text search. `engine` is the part that is written for the database in use."""

from django.db import connection

from exchange.search import postgresql, sqlite

engine = postgresql if connection.vendor == "postgresql" else sqlite
