"""What a participant is shown. It is frozen as plain data, so later edits cannot change a study."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from incidentweave.browsing.atlas import Atlas
from incidentweave.browsing.drawing import Drawing, draw
from incidentweave.browsing.scene import main_links
from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.incidents.description import describe
from incidentweave.network import Incident, Link, Network
from incidentweave.storyline import Storyline
from incidentweave.studies.answers import holds_answer

MAX_INCIDENTS = 200
# Wide enough for type about as large as that of the articles, so that neither has the advantage.
_COLUMNS, _CARD_WIDTH = 3, 276
# An estimate. The page sets a passage smaller if it would not fit.
_CARD_HEAD, _LINE_HEIGHT, _LETTERS_IN_A_LINE = 92, 21, 31


class Shown(NamedTuple):
    """A piece of text, and the passages that it was taken from, where that is known."""

    text: str
    references: Sequence[str]


class Material(Struct, frozen=True, omit_defaults=True):
    """The articles, or if there is a network or a storyline, only that."""

    collection: Collection
    network: Network | None = None
    storyline: Storyline | None = None

    def texts(self) -> Iterator[Shown]:
        if self.storyline:
            for entry in self.storyline.entries:
                yield from (Shown(text, entry.passages) for text in entry.text)
        elif self.network:
            for card in Atlas(self.collection, self.network).cards.values():
                references = [each.reference for each in card.passages]
                yield Shown(card.key_passage.text, [card.key_passage.reference])
                yield from (Shown(text, references) for text in (card.title, card.place))
        else:
            yield from (Shown(each.text, [each.reference]) for each in self.collection.passages())

    def drawing(self) -> Drawing:
        """Of the network, with room in each card for its one passage."""
        atlas = Atlas(self.collection, self.network or Network())
        cards, links = list(atlas.cards.values()), atlas.network.strong_links
        heights = {
            card.id: _CARD_HEAD
            + _LINE_HEIGHT * -(-len(card.key_passage.text) // _LETTERS_IN_A_LINE)
            for card in cards
        }
        return draw(
            cards,
            main_links(links),
            links,
            most_columns=_COLUMNS,
            card_width=_CARD_WIDTH,
            heights=heights,
        )


def as_shown(collection: Collection, network: Network) -> Network:
    """Each incident is described anew from its own passages, so no one's titles or ids can leak."""
    if not 0 < len(network.incidents) <= MAX_INCIDENTS:
        raise InputError(
            f"a network in a study needs 1 to {MAX_INCIDENTS} incidents, "
            f"and this has {len(network.incidents):,}"
        )
    passages = {each.reference: each for each in collection.passages()}
    stream = {reference: place for place, reference in enumerate(passages)}
    ids: dict[str, str] = {}
    incidents = []
    for each in sorted(
        network.incidents, key=lambda each: min(map(stream.__getitem__, each.passages))
    ):
        ids[each.id] = f"i{len(ids) + 1}"
        own = [passages[ref] for ref in sorted(each.passages, key=stream.__getitem__)]
        incidents.append(describe(own).applied_to(Incident(ids[each.id], each.passages)))
    links = (Link(ids[k.source], ids[k.target], k.type, k.confidence) for k in network.strong_links)
    return Network(incidents=tuple(incidents), links=tuple(links))


def is_answerable(
    shown: Iterable[Shown], accepted: Sequence[str], passages: dict[str, str]
) -> bool:
    """`passages` hold the answer. One is shown whole, or a part of one that has the answer."""
    for text, references in shown:
        if references and passages.keys().isdisjoint(references):
            continue
        if text in passages.values() or any(holds_answer(text, answer) for answer in accepted):
            return True
    return False
