"""Limits on signing in and joining: DRF's throttle, with its counts in the database.

Every count belongs to one address, so nobody can lock a colleague out from elsewhere.
"""

import ipaddress
from dataclasses import dataclass
from datetime import timedelta

from django.core.cache import caches
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.throttling import SimpleRateThrottle

from workspace.locks import lock
from workspace.models import AttemptCount

WINDOW = timedelta(minutes=15)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int  # from one address, in any WINDOW


PASSWORDS = Limit("passwords", 10)  # for one username, until one is right
SIGN_INS = Limit("sign-ins", 300)  # for all usernames, with room for a class
LINK_FORMS = Limit("link forms", 20)  # sent to one invitation, set-up or reset link
STUDY_JOINS = Limit("study joins", 300)  # to one study, with room for a class
DEAD_LINKS = Limit("dead links", 30)  # A link that works is never held up by these.


class TooManyAttempts(Exception):
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds  # until the next one is allowed


class Attempts(SimpleRateThrottle):
    """Those that the request's address has made on one target."""

    def __init__(self, request: HttpRequest, limit: Limit, target: str = "") -> None:
        self.cache = caches["attempts"]
        self.rate = limit.name  # The throttle is off without one.
        self.num_requests, self.duration = limit.most, int(WINDOW.total_seconds())
        # Hashed, because no participant's address is stored, and a username may be a password.
        self.key = salted_hmac(limit.name, f"{_network_of(request)} {target}").hexdigest()

    def get_cache_key(self, request: object, view: object) -> str | None:
        return self.key

    def forget(self) -> None:
        self.cache.delete(self.key)


def count(*attempts: Attempts) -> None:
    """Add one to each, or if any is at its limit, to none. Call it before the attempt is made."""
    AttemptCount.objects.filter(expires__lt=timezone.now()).delete()
    with transaction.atomic():
        for each in attempts:
            # The throttle reads and then writes, so attempts at one moment must take turns.
            each.cache.add(each.key, [], each.duration)
            lock(AttemptCount(pk=each.cache.make_key(each.key)))
            if not each.allow_request(None, None):  # type: ignore[arg-type]
                raise TooManyAttempts(each.wait() or WINDOW.total_seconds())


def count_link(request: HttpRequest, *, works: bool, limit: Limit = LINK_FORMS) -> None:
    if not works:
        count(Attempts(request, DEAD_LINKS))
    elif request.method == "POST":
        count(Attempts(request, limit, request.path))


def password_attempts(request: HttpRequest, username: str) -> Attempts:
    """Every spelling that a database takes for this name shares one count."""
    return Attempts(request, PASSWORDS, username.upper().casefold())


def _network_of(request: HttpRequest) -> str:
    """The server sets REMOTE_ADDR, also behind a proxy. On IPv6, one machine holds a whole /64."""
    address = request.META.get("REMOTE_ADDR", "")
    try:
        modern = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(modern.ipv4_mapped or ipaddress.IPv6Network((int(modern), 64), strict=False))
