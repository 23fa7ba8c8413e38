"""The storyline systems, and the functions that run any of them."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import asdict

from incidentweave.collection import Collection
from incidentweave.configurable import Catalogue, Configurable
from incidentweave.errors import InputError
from incidentweave.progress import Progress, part_of, silent
from incidentweave.storyline import Written
from incidentweave.storylines import parameters as kinds
from incidentweave.storylines.limits import Budget, Span

if TYPE_CHECKING:
    from incidentweave.storylines.corpus import Corpus
    from incidentweave.storylines.selection import Writer

DEFAULT_SYSTEM = "weave"
MAX_PASSAGES = 500_000
MAX_SEED = 2**32 - 1


class System(Configurable, frozen=True):
    maker: str  # of its Writer, which is loaded on first use, as numba is slow to import

    def fit(self, corpus: "Corpus", settings: Any, seed: int, progress: Progress) -> "Writer":
        make = resolve_name(f"incidentweave.storylines.{self.maker}")
        return make(corpus, settings, seed, progress)


SYSTEMS = Catalogue(
    System(
        name="weave",
        description="Picks the dates that the coverage dwells on and looks back to, and for "
        "each the sentences that an editor would be likeliest to write. Use this one for "
        "real work.",
        maker="weave.writer:Weave",
        parameters=kinds.Parameters,
    ),
    System(
        name="mea-opt",
        description="Finds global and local sub-events, and picks the sentences that best "
        "stand for each (Huang and Huang, section 3).",
        maker="mea_opt:mea_opt",
        parameters=kinds.MeaOptParameters,
        is_random=True,
    ),
    System(
        name="mea-lexrank",
        description="Finds the same sub-events, and takes the most central sentences of each.",
        maker="by_group:mea_lexrank",
        parameters=kinds.MeaParameters,
        is_random=True,
    ),
    System(
        name="lda-lexrank",
        description="Finds topics with no regard to time, and takes the most central "
        "sentences of each.",
        maker="by_group:lda_lexrank",
        parameters=kinds.LdaParameters,
        is_random=True,
    ),
    System(
        name="chieu",
        description="Takes the sentences that many others echo within a few days.",
        maker="baselines:chieu",
        parameters=kinds.ChieuParameters,
    ),
    System(
        name="lexrank",
        description="Takes the most central sentences of the whole collection.",
        maker="baselines:plain_lexrank",
        parameters=kinds.Parameters,
    ),
    System(
        name="random",
        description="Takes sentences at random, as a control.",
        maker="baselines:random",
        parameters=kinds.Parameters,
        is_random=True,
    ),
)
find_system = SYSTEMS.find


class Draft(NamedTuple):
    """A storyline with sentences in reserve, so that it can be lengthened with no new fit."""

    longest: Written
    sentences: int  # in the storyline that was asked for

    @property
    def as_asked(self) -> Written:
        return self.longest.shortened(self.sentences)


def check_request(passages: int, seed: int) -> None:
    if passages > MAX_PASSAGES:
        raise InputError(
            f"a storyline is written from at most {MAX_PASSAGES:,} passages, and this collection "
            f"has {passages:,}; split it"
        )
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"the seed must be from 0 to {MAX_SEED}")


def write_storyline(
    collection: Collection, system: str = DEFAULT_SYSTEM, **options: Any
) -> Written:
    """A few dated entries that tell the collection's story. `options` are `draft_storyline`'s."""
    return draft_storyline(collection, system, reserve=1, **options).as_asked


def draft_storyline(
    collection: Collection,
    system: str = DEFAULT_SYSTEM,
    *,
    budget: Budget = Budget(),  # noqa: B008 (it is frozen)
    span: Span = Span(),  # noqa: B008
    parameters: Mapping[str, Any] | None = None,
    seed: int = 0,
    reserve: int = 3,
    progress: Progress = silent,
) -> Draft:
    """The longest version has `reserve` times the budget. No timeline of the collection is read."""
    chosen = find_system(system)
    settings = chosen.parse(parameters or {})
    check_request(collection.passage_count, seed)
    from incidentweave.storylines.corpus import Corpus
    from incidentweave.storylines.entries import entries_of
    from incidentweave.storylines.selection import Selection

    corpus = Corpus(collection, span, part_of(progress, 0, 0.3))
    writer = chosen.fit(corpus, settings, seed, part_of(progress, 0.4, 1))
    must_come_near, budget = bool(budget.words), budget.completed(len(corpus.days))
    selection = Selection(corpus, budget)
    selection.fill_from(writer, must_come_near)
    if not (sentences := len(selection.picks)):
        raise InputError(f"no sentence is as short as {budget.words} words; allow more words")
    if reserve > 1:
        selection.budget = budget.times(reserve)
        writer.fill(selection)
    asked = asdict(budget) | {"from": span.start, "to": span.end, "seed": seed}
    longest = Written(
        entries=entries_of(selection, writer),
        collection=collection.name,
        system=system,
        parameters=to_builtins(asdict(settings) | asked),
        notices=tuple(corpus.notices),
        aspects=tuple(writer.aspects.sequence) if writer.aspects else (),
    )
    return Draft(longest, sentences)
