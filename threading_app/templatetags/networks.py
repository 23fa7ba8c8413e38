"""Filters for pages that show networks."""

from typing import Any
from urllib.parse import urlencode

import msgspec
from django import template

from annotation.access import visible_networks
from annotation.models import Network
from incidentweave.browsing.atlas import Card
from incidentweave.experiments.tables import Table
from incidentweave.text.dates import Period
from incidentweave.text.phrasing import period_in_words
from incidentweave.text.terms import words
from threading_app.runs import settings_of
from workspace.models import Collection, Member

register = template.Library()
register.filter("in_words", period_in_words)
_THINNEST_MARK = 1.5


@register.filter
def run_settings(network: Network) -> str:
    given = "step 1 from the gold" if network.parameters.get("given_relevant") else ""
    return " · ".join(filter(None, [given, settings_of(network)])) or "default settings"


@register.filter
def has_two_networks_for(collection: Collection, member: Member) -> bool:
    return visible_networks(member, collection).count() >= 2


@register.filter
def as_table(stored: dict[str, Any]) -> Table:
    return msgspec.convert(stored, Table)


@register.filter
def share_of(part: Period | None, whole: Period | None) -> tuple[float, float] | None:
    """Where a period starts in another, and how much of it it takes, in percent."""
    if not (part and whole and whole.days > 1):
        return None
    width = min(100, max(_THINNEST_MARK, 100 * part.days / whole.days))
    start = 100 * (part.start - whole.start).days / whole.days
    return round(max(0, min(start, 100 - width)), 1), round(width, 1)


@register.filter
def title_is_its_passage(card: Card) -> bool:
    """Where both are shown, the same sentence would stand twice."""
    return words(card.title) == words(card.key_passage.text)


@register.simple_tag
def card_url(network: Network, card: Card) -> str:
    """By a passage, which also serves for a card that stands for a whole topic."""
    return f"{network.get_absolute_url()}?{urlencode({'passage': card.key_passage.reference})}"
