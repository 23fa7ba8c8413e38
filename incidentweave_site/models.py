from django.db import models


class SharedKey(models.Model):
    """The secret key of processes that share a database and no disk. There is one row at most."""

    secret = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
