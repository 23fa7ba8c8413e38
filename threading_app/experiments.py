"""The paper's experiments on a project's gold, as a job whose result is the tables."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.http import Http404

from annotation.models import Answer
from incidentweave.experiments.options import Plan
from incidentweave.experiments.tables import Table
from incidentweave.progress import Progress
from incidentweave.text.phrasing import counted, listed
from threading_app.golds import choose_golds, load_with_gold
from workspace.jobs.kinds import JobKind, Publish
from workspace.jobs.pieces import SharedSpread
from workspace.jobs.services import start_job
from workspace.models import Job, Member
from workspace.roles import Right


def start_experiment(
    *, member: Member, collections: Iterable[int] | None = None, **options: Any
) -> Job:
    """`options` are those of `Plan`."""
    member.require(Right.RUN)
    plan = msgspec.convert(options, Plan)
    golds = choose_golds(member, collections)
    plan.check(
        [each.collection.passage_count for each in golds],
        [each.judgements.filter(answer=Answer.YES).count() for each in golds],
    )
    names = listed([system.name for system in plan.compared()])
    return start_job(
        member=member,
        kind=EXPERIMENT,
        title=f"Compare {names} on {counted(len(golds), 'collection')}",
        arguments={"golds": [each.pk for each in golds], "plan": msgspec.to_builtins(plan)},
    )


def tables_of(job: Job) -> list[Table]:
    if "tables" not in job.result:
        raise Http404
    return msgspec.convert(job.result["tables"], list[Table])


def _work(job: Job, progress: Progress) -> Publish:
    from incidentweave.experiments.paper import run_experiment

    progress(0, "Reading articles")
    collections = load_with_gold(job.arguments["golds"])
    plan = msgspec.convert(job.arguments["plan"], Plan)
    tables = run_experiment(collections, plan, progress, SharedSpread(job))
    names = [each.name for each in collections]
    return lambda: {"collection_names": names, "tables": msgspec.to_builtins(tables)}


EXPERIMENT = JobKind(
    name="experiment",
    right=Right.RUN,
    work=_work,
    is_shared=True,
    result_template="threading_app/experiment_result.html",
)
