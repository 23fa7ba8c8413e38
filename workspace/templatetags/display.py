"""Filters that every template can use."""

from urllib.parse import urlsplit

from django import template

from incidentweave.measures.comparison import format_score
from incidentweave.text.phrasing import counted
from workspace.guidelines import blocks_of

register = template.Library()
register.filter("score", format_score)
register.filter("counted", counted)
register.filter("blocks", blocks_of)


@register.filter
def percent(share: float | None) -> str:
    return format_score(None) if share is None else f"{share:.0%}"


@register.filter
def source_name(source: str) -> str:
    """A URL's host, or that of the page it archives. Any other source stays as it is."""
    if not source.startswith(("http://", "https://")):
        return source
    try:
        host = urlsplit("//" + source.partition("?")[0].rpartition("://")[2]).hostname
    except ValueError:
        return source
    return (host or source).removeprefix("www.")


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")
