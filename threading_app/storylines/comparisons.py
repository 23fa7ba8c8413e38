"""Storylines against references: one against another, and systems over a project's collections."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import QuerySet
from msgspec.structs import replace

from incidentweave import collection as library
from incidentweave.errors import InputError
from incidentweave.experiments.storyline_plan import Plan
from incidentweave.progress import Progress
from incidentweave.storylines.systems import check_request
from incidentweave.text.phrasing import counted
from threading_app.models import Storyline, StorylineKind
from threading_app.storylines.storage import load_references, load_storyline
from workspace.access import collections_of
from workspace.collections import load_collection
from workspace.jobs.kinds import JobKind, Publish
from workspace.jobs.pieces import SharedSpread
from workspace.jobs.services import start_job
from workspace.models import Collection, Job, Member, Project
from workspace.roles import Right
from workspace.snapshots import snapshot


def score_against(storyline: Storyline, reference: Storyline) -> list[dict[str, Any]]:
    from incidentweave.measures.storyline_scores import MEASURES, all_scores

    scores = all_scores(load_storyline(storyline), load_storyline(reference))
    return [
        {
            "key": key,
            "name": name,
            "meaning": meaning,
            "f1": scores[key].f1,
            **scores[key]._asdict(),
        }
        for key, (name, meaning) in MEASURES.items()
    ]


def collections_with_references(project: Project) -> QuerySet[Collection]:
    references = Storyline.objects.filter(is_finished=True, word_count__gt=0)
    owners = references.exclude(kind=StorylineKind.RUN).values("collection_id")
    return collections_of(project).filter(pk__in=owners)


def start_comparison(
    *, member: Member, collections: Iterable[int] | None = None, **options: Any
) -> Job:
    """`options` are those of `Plan`."""
    member.require(Right.RUN)
    plan, offered = Plan(**options), collections_with_references(member.project).in_bulk()
    chosen = list(dict.fromkeys(offered if collections is None else collections))
    if not chosen:
        raise InputError("choose at least one collection that has a reference timeline")
    for each in chosen:
        if each not in offered:
            raise InputError(f"this project has no collection {each} with a reference timeline")
        check_request(offered[each].passage_count, plan.seed)
    systems = counted(len(set(plan.systems)), "storyline system")
    return start_job(
        member=member,
        kind=COMPARISON,
        title=f"Compare {systems} on {counted(len(chosen), 'collection')}",
        arguments={"collections": chosen, "plan": msgspec.to_builtins(plan)},
    )


@snapshot()
def _load_with_references(job: Job) -> list[library.Collection]:
    stored = collections_of(job.project).filter(pk__in=job.arguments["collections"])
    if len(stored) < len(job.arguments["collections"]):
        raise InputError("one of the collections has been deleted")
    return [replace(load_collection(each), timelines=load_references(each)) for each in stored]


def _work(job: Job, progress: Progress) -> Publish:
    from incidentweave.experiments.storylines import compare_systems

    progress(0, "Reading articles")
    sources = _load_with_references(job)
    plan = msgspec.convert(job.arguments["plan"], Plan)
    tables = compare_systems(sources, plan, progress=progress, spread=SharedSpread(job))
    names = [each.name for each in sources]
    return lambda: {"collection_names": names, "tables": msgspec.to_builtins(tables)}


COMPARISON = JobKind(
    name="storyline-comparison",
    right=Right.RUN,
    work=_work,
    is_shared=True,
    result_template="threading_app/storylines/comparison_result.html",
)
