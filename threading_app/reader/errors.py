"""What the comparison page shows of the errors behind the scores."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from django.core.paginator import Paginator

from incidentweave.browsing.atlas import Atlas
from incidentweave.browsing.drawing import draw
from incidentweave.browsing.flow import flow_of
from incidentweave.measures.errors import Errors, JudgedLink, Scattered, StrayPassage
from incidentweave.network import Link
from threading_app.reader.graphs import Graph, Look

PER_PAGE = 15
_MAX_BANDS = 28
_PARTS_NAMED = 6
_CARDS_DRAWN, _LINKS_DRAWN = 24, 20
_LOOKS = {
    "right": Look("right", "In both", "edge"),
    "missing": Look("missing", "Missing", "accent", dashes=(6, 4)),
    "extra": Look("extra", "Extra", "good", dashes=(2, 3), head="chevron"),
    "reversed": Look("reversed", "Reversed: the arrow is the reference's", "accent", width=3),
}


class ErrorReport:
    """`kinds` has each list, and `details` a page of one of them, the costliest first."""

    def __init__(self, errors: Errors, truth: Atlas, output: Atlas) -> None:
        self.errors, self.truth, self.output = errors, truth, output
        self.kinds: dict[str, Sequence[Any]] = {
            "grouping": _by_cost(errors.split, errors.merged),
            "links": [link for link in errors.links if link.verdict != "right"],
            "passages": _by_cost(errors.missed, errors.false),
        }

    def summary(self) -> list[dict[str, Any]]:
        """The costliest kind first."""
        errors = self.errors
        verdicts: list[str] = [link.verdict for link in errors.links]
        counts = {
            "grouping": {"split": len(errors.split), "merged": len(errors.merged)},
            "links": {each: verdicts.count(each) for each in _LOOKS if each != "right"},
            "passages": {"missed": len(errors.missed), "false": len(errors.false)},
        }
        costs = {
            "grouping": sum(each.cost for each in (*errors.split, *errors.merged)),
            "links": sum(each.cost for each in errors.links),
            "passages": sum(each.cost for each in (*errors.missed, *errors.false)),
        }
        order = sorted(costs, key=lambda kind: (-costs[kind], -len(self.kinds[kind])))
        return [{"kind": kind, "counts": counts[kind], "cost": costs[kind]} for kind in order]

    def details(self, kind: str, page_number: str | None) -> dict[str, Any]:
        page = Paginator(self.kinds[kind], PER_PAGE).get_page(page_number)
        return {"kind": kind, "page": page, **getattr(self, f"_{kind}")(list(page))}

    def _passages(self, shown: list[tuple[bool, StrayPassage]]) -> dict[str, Any]:
        rows = []
        for is_missed, stray in shown:
            atlas = self.truth if is_missed else self.output
            passage, card = atlas.passage(stray.reference), atlas.card_of.get(stray.reference)
            rows.append(
                {"in_reference": is_missed, "passage": passage, "card": card, "error": stray}
            )
        return {"rows": rows}

    def _grouping(self, shown: list[tuple[bool, Scattered]]) -> dict[str, Any]:
        rows, bands = [], {}
        for is_split, error in shown:
            own, other = (self.truth, self.output) if is_split else (self.output, self.truth)
            parts = [(other.cards[key], count) for key, count in error.parts[:_PARTS_NAMED]]
            card = own.cards[error.incident]
            rows.append({"in_reference": is_split, "card": card, "parts": parts, "error": error})
            for part, count in parts:
                bands[(card.id, part.id) if is_split else (part.id, card.id)] = count
        if not bands:
            return {"rows": rows}
        flow = flow_of(dict(islice(bands.items(), _MAX_BANDS)))
        left = [(bar, self.truth.cards[bar.incident]) for bar in flow.left]
        right = [(bar, self.output.cards[bar.incident]) for bar in flow.right]
        return {"rows": rows, "flow": flow, "left": left, "right": right}

    def _links(self, shown: list[JudgedLink]) -> dict[str, Any]:
        cards = self.truth.cards
        rows = [{"source": cards[k.source], "target": cards[k.target], "error": k} for k in shown]
        ids: dict[str, None] = {}
        verdicts: dict[Link, str] = {}
        right = (link for link in self.errors.links if link.verdict == "right")
        for link in (*shown, *right):
            ends = dict.fromkeys((link.source, link.target))
            if len(ids | ends) <= _CARDS_DRAWN and len(verdicts) < _LINKS_DRAWN:
                ids |= ends
                verdicts[Link(link.source, link.target)] = link.verdict

        def look(link: Link) -> tuple[Look, str]:
            return _LOOKS[verdicts[link]], verdicts[link].replace("right", "")

        graph = Graph(draw([cards[key] for key in ids], list(verdicts)), look) if ids else None
        return {"rows": rows, "graph": graph, "not_drawn": len(self.errors.links) - len(verdicts)}


def _by_cost(in_reference: Sequence[Any], in_output: Sequence[Any]) -> list[tuple[bool, Any]]:
    both = [(True, each) for each in in_reference] + [(False, each) for each in in_output]
    return sorted(both, key=lambda each: -each[1].cost)
