"""The threading systems, and the one function that runs any of them."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, replace

from incidentweave.collection import Collection
from incidentweave.configurable import Catalogue, Configurable
from incidentweave.errors import InputError
from incidentweave.incidents import parameters as kinds
from incidentweave.network import Network
from incidentweave.progress import Progress, part_of, silent

if TYPE_CHECKING:
    from incidentweave.incidents.draft import Task, Threader
    from incidentweave.incidents.weave.model import Model

DEFAULT_SYSTEM = "weave"
SEEN_IN_TRAINING = "seen_in_training"  # a key in the parameters of weave's networks
NOTHING_ON_SUBJECT = (
    "No passage was found to be on subject. As shipped, the systems look for violent action in "
    "English; for another subject or language, train weave on your own gold."
)
NO_GOLD_TO_GIVE = "step 1 cannot be given, because the collection has no gold"


class System(Configurable, frozen=True):
    module: str  # holds its Threader, and is loaded on first use, as numba is slow to import
    max_passages: int

    def threader(self, task: "Task") -> "Threader":
        return import_module(f"incidentweave.incidents.{self.module}").Threader(task)

    def check_size(self, passages: int) -> None:
        if passages > self.max_passages:
            larger = SYSTEMS[DEFAULT_SYSTEM].max_passages
            advice = f"use {DEFAULT_SYSTEM}, which takes {larger:,}"
            raise InputError(
                f"{self.name} takes at most {self.max_passages:,} passages, and this collection "
                f"has {passages:,}; {'split it' if self.name == DEFAULT_SYSTEM else advice}"
            )

    def check_takes_model(self) -> None:
        if self.name != DEFAULT_SYSTEM:
            raise InputError(f"a trained model is for {DEFAULT_SYSTEM}, not {self.name}")


SYSTEMS = Catalogue(
    System(
        name="weave",
        description="Finds the passages on subject, groups them into incidents inside topics, "
        "and links the incidents, each link with a reason. Use this one for real work.",
        module="weave.threader",
        parameters=kinds.WeaveParameters,
        max_passages=250_000,
    ),
    System(
        name="baseline",
        description="Groups passages by the words they share, and links groups that are "
        "alike, from the first reported to the later (Feng and Allan, section 5.1). "
        "It takes every passage as on subject.",
        module="baseline",
        parameters=kinds.BaselineParameters,
        max_passages=100_000,
    ),
    System(
        name="three-stage",
        description="Keeps the violent passages, then groups and links them where words, time, "
        "main characters and places all match (Feng and Allan, section 5.2).",
        module="three_stage",
        parameters=kinds.ThreeStageParameters,
        max_passages=5_000,
    ),
    System(
        name="story",
        description="The baseline with whole articles as units (Feng and Allan, section 3.3.1).",
        module="story",
        parameters=kinds.StoryParameters,
        max_passages=100_000,
    ),
    System(
        name="relation",
        description="Groups whole articles, and gives their links types from scripts such as "
        "attack, arrest, trial (Feng and Allan, section 3.3.2).",
        module="relation",
        parameters=kinds.RelationParameters,
        max_passages=100_000,
    ),
    System(
        name="relation-global",
        description="Chooses groups of whole articles and their typed links together, by "
        "simulated annealing (Feng and Allan, section 3.3.2).",
        module="relation_global",
        parameters=kinds.GlobalParameters,
        max_passages=3_000,
        is_random=True,
    ),
)
find_system = SYSTEMS.find


def count_offered(collection: Collection, given_relevant: bool) -> int:
    """The number of passages that a system's limit applies to."""
    if not given_relevant:
        return collection.passage_count
    if collection.gold is None:
        raise InputError(NO_GOLD_TO_GIVE)
    return len(collection.gold.relevant)


def thread(
    collection: Collection,
    system: str = DEFAULT_SYSTEM,
    *,
    parameters: Mapping[str, Any] | None = None,
    given_relevant: bool = False,
    seed: int = 0,
    model: "Model | None" = None,
    progress: Progress = silent,
) -> Network:
    """Build a network of incidents, each with a title, a date and a place.

    With `given_relevant`, step 1 is taken from `gold.relevant`. Nothing else of the gold is read.
    `model` replaces the one that weave ships with.
    """
    chosen = find_system(system)
    settings = chosen.parse(parameters or {})
    chosen.check_size(offered := count_offered(collection, given_relevant))
    if model is not None:
        chosen.check_takes_model()
    from incidentweave.incidents.draft import Task
    from incidentweave.incidents.finishing import finished

    network = Network(links=())
    if offered:
        progress(0, "Reading passages")
        threader = chosen.threader(Task.of(collection, given_relevant, seed, model))
        draft = threader.draft(settings, part_of(progress, 0.1, 0.8))
        network = finished(draft, settings.weak_links, part_of(progress, 0.8, 1))
    used = asdict(settings) | {"given_relevant": given_relevant, "seed": seed}
    if system == DEFAULT_SYSTEM:
        from incidentweave.incidents.weave.model import shipped_model

        used[SEEN_IN_TRAINING] = (model or shipped_model()).seen.includes(collection)
    return replace(network, collection=collection.name, system=system, parameters=used)
