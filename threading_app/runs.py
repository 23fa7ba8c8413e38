"""A run: a threading system at work on a collection, as a job that ends in a network."""

from collections.abc import Mapping
from typing import Any, get_args

from django.core.exceptions import PermissionDenied
from django.db import transaction
from msgspec.structs import asdict, replace

from annotation.access import visible_gold
from annotation.models import Answer, Network, NetworkKind
from annotation.networks import load_network, store_network
from incidentweave.collection import Collection as LibraryCollection
from incidentweave.collection import Document
from incidentweave.errors import InputError, located_in
from incidentweave.incidents.systems import (
    DEFAULT_SYSTEM,
    NO_GOLD_TO_GIVE,
    SYSTEMS,
    find_system,
    thread,
)
from incidentweave.measures.network_scores import Level
from incidentweave.progress import Progress, part_of
from threading_app.golds import collections_with_gold
from threading_app.models import TrainedModel
from threading_app.numbering import number_of
from threading_app.run_scores import score_runs
from workspace.collections import load_collection
from workspace.jobs.kinds import JobKind, Publish
from workspace.jobs.services import start_job
from workspace.models import Collection, Job, Member, Project
from workspace.removal import remove_staged, removing
from workspace.roles import Right


def start_run(
    *,
    member: Member,
    collection: Collection,
    system: str = DEFAULT_SYSTEM,
    parameters: Mapping[str, Any] | None = None,
    given_relevant: bool = False,
    seed: int = 0,
    model: int | None = None,
) -> Job:
    member.require(Right.RUN)
    chosen = find_system(system)
    settings = asdict(chosen.parse(parameters or {}))
    gold = visible_gold(member, collection) if given_relevant else None
    if given_relevant and gold is None:
        raise InputError(NO_GOLD_TO_GIVE)
    chosen.check_size(
        gold.judgements.filter(answer=Answer.YES).count() if gold else collection.passage_count
    )
    if model is not None:
        chosen.check_takes_model()
        _find_model(member.project, model)
    return start_job(
        member=member,
        kind=RUN,
        title=f"Run {system} on {collection}",
        collection=collection,
        arguments={
            "system": system,
            "parameters": settings,
            "gold": gold and gold.pk,
            "seed": seed,
            "model": model,
        },
    )


@transaction.atomic
def start_runs_on_gold(*, member: Member, system: str, given_relevant: bool) -> list[Job]:
    """One run with the system's defaults for each collection that has gold, or none at all."""
    jobs = []
    for collection in collections_with_gold(member):
        with located_in(collection.name):
            jobs.append(
                start_run(
                    member=member,
                    collection=collection,
                    system=system,
                    given_relevant=given_relevant,
                )
            )
    return jobs


def settings_of(run: Network) -> str:
    """How a run differs from its system's defaults, in words."""
    if run.system not in SYSTEMS:
        return "added from a file"
    used, schemas = run.parameters, find_system(run.system).parameter_schema()
    defaults = {name: schema["default"] for name, schema in schemas.items()} | {"seed": 0}
    changes = [
        f"{name.replace('_', ' ')} {used[name]}"
        for name, default in defaults.items()
        if used.get(name, default) != default
    ]
    return " · ".join(filter(None, [str(used.get("model") or ""), *changes]))


def delete_run(*, member: Member, network: Network) -> None:
    member.require(Right.RUN)
    if network.kind != NetworkKind.RUN:
        raise PermissionDenied("Only a run can be deleted. Gold and people's work stay.")
    with removing(member=member, title=f"Delete {network}") as removal:
        network.collection.jobs.filter(result__network=network.pk).update(result={})
        Network.objects.filter(pk=network.pk).update(staged_by=removal)


def _find_model(project: Project, model_id: int) -> TrainedModel:
    if not (model := project.trained_models.filter(pk=model_id).first()):
        raise InputError(f"this project has no trained model {model_id}")
    return model


def _work(job: Job, progress: Progress) -> Publish:
    collection = Collection.objects.get(jobs=job)
    system, gold_id = job.arguments["system"], job.arguments["gold"]
    progress(0, "Reading articles")
    source = load_collection(collection)
    if gold_id:
        source = replace(source, gold=load_network(collection.networks.get(pk=gold_id)))
    model, named = None, {}
    if model_id := job.arguments.get("model"):
        from incidentweave.incidents.weave.model import decode_model

        trained = _find_model(job.project, model_id)
        model, named = decode_model(bytes(trained.content)), {"model": trained.name}
    result = thread(
        source,
        system,
        parameters=job.arguments["parameters"],
        given_relevant=bool(gold_id),
        seed=job.arguments.get("seed", 0),
        model=model,
        progress=part_of(progress, 0.05, 0.6),
    )
    network = store_network(
        collection=collection,
        source=replace(result, parameters=result.parameters | named),
        kind=NetworkKind.RUN,
        name=system,
        staged_by=job,
        progress=part_of(progress, 0.6, 1),
    )
    if gold := collection.networks.filter(kind=NetworkKind.GOLD, staged_by=None).last():
        for level in get_args(Level):  # so that the Results page need not wait for them
            score_runs({network: gold}, level)

    def publish() -> dict[str, Any]:
        job.staged_networks.update(staged_by=None, name=f"Run {number_of(job)}: {system}")
        return {"network": network.pk, "incidents": len(result.incidents)}

    return publish


def _warm_up() -> None:
    """Load the compiled code now, so that the first run need not wait for it."""
    passages = "Rebels bombed the town, killing two.", "Police shot and arrested the rebels."
    documents = tuple(Document(id=key, passages=passages) for key in "ab")
    thread(LibraryCollection(name="warm-up", documents=documents))


RUN = JobKind(
    name="run",
    right=Right.RUN,
    work=_work,
    tidy=remove_staged,
    result_template="threading_app/run_result.html",
    warm_up=_warm_up,
)
