"""The tabs of a project and of a collection. They lead into every app, so they are in the last."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django import template
from django.urls import reverse

from workspace.roles import Right

register = template.Library()


class Page(NamedTuple):
    label: str
    routes: str  # by name: the one that its tab leads to, then others that belong under it
    right: Right | None = None


class Tab(NamedTuple):
    label: str
    url: str
    is_current: bool


PROJECT_SECTIONS = {
    "News": [
        Page("Collections", "project"),
        Page("Search", "search_articles"),
        Page("Import", "upload", Right.MANAGE),
    ],
    "Team": [
        Page("Progress", "team", Right.REVIEW),
        Page("Agreement", "project_agreement project_disagreements", Right.REVIEW),
        Page("People", "people"),
    ],
    "Systems": [
        Page("Results", "results", Right.READ_RESULTS),
        Page("Experiments", "experiments experiment", Right.READ_RESULTS),
        Page("Training", "training", Right.READ_RESULTS),
        Page("Storylines", "storyline_comparisons storyline_comparison", Right.READ_RESULTS),
    ],
    "Studies": [Page("Studies", "studies", Right.RUN)],
    "Settings": [Page("Settings", "project_settings archive", Right.MANAGE)],
}
COLLECTION_PAGES = [
    Page("Overview", "collection"),
    Page("Articles", "articles article near_duplicates"),
    Page("Annotate", "resume step board", Right.ANNOTATE),
    Page("Agreement", "agreement disagreements", Right.REVIEW),
    Page("Adjudicate", "adjudication draft_step draft_board", Right.REVIEW),
    Page("Compare", "comparison", Right.READ_RESULTS),
    Page("Storylines", "storylines storyline storyline_beside edit_reference"),
    Page("Export", "downloads"),
]


@register.simple_tag(takes_context=True)
def project_tabs(context: template.Context) -> dict[str, list[Tab]]:
    """A section in which the member has only one page goes by that page's name."""
    sections, inside = [], []
    for name, pages in PROJECT_SECTIONS.items():
        tabs = _tabs(context, pages, context["member"].project_id)
        if len(tabs) > 1:
            sections.append(Tab(name, tabs[0].url, any(each.is_current for each in tabs)))
            inside += tabs if sections[-1].is_current else []
        else:
            sections += tabs
    return {"sections": sections, "inside": inside}


@register.simple_tag(takes_context=True)
def collection_tabs(context: template.Context) -> list[Tab]:
    return _tabs(context, COLLECTION_PAGES, context["collection"].pk)


def _tabs(context: Any, pages: Sequence[Page], pk: int) -> list[Tab]:
    here = context["request"].resolver_match.url_name
    return [
        Tab(label, reverse(routes.split()[0], args=[pk]), here in routes.split())
        for label, routes, right in pages
        if right is None or context["member"].has(right)
    ]
