"""Filters that every template can use."""

from urllib.parse import urlsplit

from django import template

from incidentweave.measures.comparison import format_score
from incidentweave.text.phrasing import counted, source_name
from workspace.guidelines import blocks_of

register = template.Library()
register.filter("score", format_score)
register.filter("counted", counted)
register.filter("source_name", source_name)
register.filter("blocks", blocks_of)


@register.filter
def percent(share: float | None) -> str:
    return format_score(None) if share is None else f"{share:.0%}"


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def is_local_link(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
