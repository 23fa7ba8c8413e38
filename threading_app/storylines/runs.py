"""A storyline system at work on a collection, as a job that ends in a storyline."""

from collections.abc import Mapping
from datetime import date
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction

from incidentweave.errors import InputError
from incidentweave.progress import Progress, part_of
from incidentweave.storylines.limits import Budget, Span
from incidentweave.storylines.systems import (
    DEFAULT_SYSTEM,
    check_request,
    draft_storyline,
    find_system,
)
from threading_app.models import Storyline, StorylineKind
from threading_app.numbering import number_of
from threading_app.storylines.access import may_delete
from threading_app.storylines.storage import sizes_of
from workspace.collections import load_collection
from workspace.jobs.kinds import JobKind, Publish
from workspace.jobs.services import start_job
from workspace.models import Collection, Job, Member
from workspace.roles import Right

# A storyline is read on one page. The command has no such limits.
LONGEST = {"dates": 500, "per_date": 10, "words": 20_000}


def start_storyline(
    *,
    member: Member,
    collection: Collection,
    system: str = DEFAULT_SYSTEM,
    parameters: Mapping[str, Any] | None = None,
    start: date | None = None,
    end: date | None = None,
    seed: int = 0,
    **length: int | None,
) -> Job:
    """`length` holds the fields of `Budget`."""
    member.require(Right.RUN)
    check_request(collection.passage_count, seed)
    for name, value in length.items():
        if value and value > LONGEST[name]:
            raise InputError(f"{name.replace('_', ' ')} can be at most {LONGEST[name]:,}")
    arguments = {
        "system": system,
        "parameters": find_system(system).parse(parameters or {}),
        "budget": Budget(**length),
        "span": Span(start, end),
        "seed": seed,
    }
    return start_job(
        member=member,
        kind=STORYLINE,
        title=f"Write a storyline of {collection} with {system}",
        collection=collection,
        arguments=msgspec.to_builtins(arguments),
    )


@transaction.atomic
def delete_storyline(*, member: Member, storyline: Storyline) -> None:
    if not may_delete(member, storyline):
        raise PermissionDenied("Your role cannot delete this storyline.")
    storyline.collection.jobs.filter(result__storyline=storyline.pk).update(result={})
    storyline.delete()


def _work(job: Job, progress: Progress) -> Publish:
    collection, asked = Collection.objects.get(jobs=job), job.arguments
    progress(0, "Reading articles")
    draft = draft_storyline(
        load_collection(collection),
        asked["system"],
        budget=msgspec.convert(asked["budget"], Budget),
        span=msgspec.convert(asked["span"], Span),
        parameters=asked["parameters"],
        seed=asked["seed"],
        progress=part_of(progress, 0.05, 1),
    )
    details, sizes = msgspec.to_builtins(draft.longest), sizes_of(draft.as_asked)
    entries = details.pop("entries")

    def publish() -> dict[str, Any]:
        name = f"Storyline {number_of(job)}: {asked['system']}"
        storyline = collection.storylines.create(
            kind=StorylineKind.RUN, name=name, entries=entries, details=details, **sizes
        )
        return {"storyline": storyline.pk, "notices": list(draft.longest.notices), **sizes}

    return publish


STORYLINE = JobKind(
    name="storyline",
    right=Right.RUN,
    work=_work,
    result_template="threading_app/storylines/run_result.html",
)
