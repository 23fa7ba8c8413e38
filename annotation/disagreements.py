"""The items behind an agreement figure, and the labels behind step 1's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.http import HttpResponse

from annotation.access import require_unblinded
from annotation.articles import articles_of
from annotation.coders import Panel, answers_of, coder_networks, identity, load_panel, named
from incidentweave.collection import Passage
from incidentweave.formats.labels_csv import encode_labels
from incidentweave.measures.steps import Disagreement, disagreements
from incidentweave.opinions import BACKWARD, FORWARD, NO, NO_LINK, YES
from workspace.models import Collection, Member

_WORDS = {
    1: {YES: "yes", NO: "no"},
    2: {YES: "one incident", NO: "two incidents"},
    3: {FORWARD: "A led to B", BACKWARD: "B led to A", NO_LINK: "no link"},
}


@dataclass(frozen=True)
class Label:
    coder: str
    label: str | None
    note: str


@dataclass(frozen=True)
class Dispute:
    first: list[Passage]
    second: list[Passage]  # none in step 1
    items: int
    labels: list[Label]

    @property
    def first_references(self) -> list[str]:
        return [each.reference for each in self.first]

    @property
    def second_references(self) -> list[str]:
        return [each.reference for each in self.second]


class Disputes:
    """`found` is every disagreement, and `described` makes a page of them fit to show."""

    def __init__(
        self,
        member: Member,
        collection: Collection,
        step: int,
        *,
        coders: Sequence[str] = (),
        assisted: bool = False,
        names: bool = False,
    ) -> None:
        require_unblinded(member, collection)
        networks = coder_networks(collection, assisted=assisted)
        chosen = [each for each in networks if not coders or identity(each) in coders]
        self.collection, self.step = collection, step
        self.names = named(chosen, names=names)
        self.panel = load_panel(collection, chosen)
        self.found = disagreements(step, self.panel.opinions) if len(chosen) > 1 else []

    @property
    def items(self) -> int:
        return sum(each.items for each in self.found)

    def described(self, found: Iterable[Disagreement]) -> list[Dispute]:
        passages = list(articles_of(self.collection).passages())
        notes = self.panel.notes
        disputes = []
        for each in found:
            first, second = ([passages[n] for n in rows] for rows in (each.first, each.second))
            labels = [
                Label(
                    name,
                    _WORDS[self.step].get(each.labels[n]),
                    " ".join(filter(None, (notes[n].get(p.reference) for p in first + second))),
                )
                for n, name in self.names.items()
            ]
            disputes.append(Dispute(first, second, each.items, labels))
        return disputes


def labels_download(
    member: Member, collection: Collection, *, assisted: bool = False
) -> HttpResponse:
    """Step 1 as a CSV, from which the `agreement` command gives the page's numbers."""
    require_unblinded(member, collection)
    panel = load_panel(collection, coder_networks(collection, assisted=assisted))
    headers = {"Content-Disposition": f'attachment; filename="labels-{collection.pk}.csv"'}
    return HttpResponse(encode_labels(_label_rows(panel)), "text/csv", headers=headers)


def _label_rows(panel: Panel) -> Iterator[tuple[str, str, str]]:
    for network, opinion in zip(panel.networks, panel.opinions, strict=True):
        for reference, answer in zip(panel.references, answers_of(opinion), strict=True):
            yield reference, network.name, answer or ""
