"""How files would be read. A preview stores no article, and keeps the files for the import."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec
from django.core.files import File
from msgspec.structs import replace

from exchange import bundles, imports
from exchange.models import Bundle
from incidentweave.collection import Document
from incidentweave.errors import InputError
from incidentweave.formats.news.found import Choices
from incidentweave.formats.news.gathering import Gathered
from incidentweave.progress import Progress
from workspace.access import collections_of
from workspace.jobs.kinds import JobKind, Publish
from workspace.models import Job, JobState, Member
from workspace.roles import Right

_SHOWN_COLLECTIONS = 20
_SHOWN_ARTICLES = 3
_SHOWN_PASSAGES = 4
_SHOWN_LENGTH = 600


def start_preview(
    *,
    member: Member,
    files: Sequence[File],
    paths: Sequence[str] = (),
    choices: Choices = imports.NO_CHOICES,
) -> Job:
    bundle = imports.receive(member=member, files=files, paths=paths)
    arguments = msgspec.to_builtins(choices)
    return bundles.start_on(bundle, member=member, kind=PREVIEW, arguments=arguments)


def continue_preview(*, member: Member, job: Job, choices: Choices, importing: bool) -> Job:
    """Read a preview's files again with these choices, for another preview or for the import."""
    member.require(Right.MANAGE)
    bundle = Bundle.objects.filter(job=job, job__kind=PREVIEW.name).first()
    if bundle is None:
        raise InputError("this job holds no files any more; upload them again")
    if job.is_active:
        raise InputError("this preview is not ready yet")
    kind = imports.IMPORT if importing else PREVIEW
    arguments = msgspec.to_builtins(choices)
    return bundles.start_on(bundle, member=member, kind=kind, arguments=arguments)


def can_import(job: Job, choices: Choices) -> bool:
    """Whether these choices give what this preview showed, under a name that is free."""
    if job.kind != PREVIEW.name or job.result.get("problems"):
        return False
    seen = imports.choices_of(job)
    is_taken = collections_of(job.project).filter(name=choices.name).exists()
    return choices == seen or (replace(choices, name=seen.name) == seen and not is_taken)


def _work(job: Job, progress: Progress) -> Publish:
    gathered = imports.read_uploads(job, progress)
    problems = gathered.problems
    try:
        planned = imports.plan(job.project, gathered, imports.choices_of(job).name)
    except InputError as error:
        problems.append(str(error))
        planned = [imports.Planned(each, "", None) for each in gathered.collections]
    progress(0.7, "Looking for near-duplicates")
    result = _reading(gathered) | {
        "problems": problems[: imports.MAX_WARNINGS],
        "articles": sum(len(each.source.documents) for each in planned),
        "adds_nothing": bool(planned) and all(each.already for each in planned),
        "collection_count": len(planned),
        "collections": [_summary(each) for each in planned[:_SHOWN_COLLECTIONS]],
    }
    return lambda: result


def _reading(gathered: Gathered) -> dict[str, Any]:
    reports = gathered.reports
    tables = [report for report in reports if report.headings]
    return {
        "formats": dict(Counter(report.format for report in reports if report.format)),
        "warnings": gathered.warnings[: imports.MAX_WARNINGS],
        "headings": list(dict.fromkeys(name for table in tables for name in table.headings)),
        "columns": tables[0].columns if tables else {},
        # They state their own encoding.
        "only_office_files": all(x.file.lower().endswith((".docx", ".xlsx")) for x in reports),
        "ambiguous_date": next(filter(None, (report.ambiguous_date for report in reports)), ""),
    }


def _summary(planned: imports.Planned) -> dict[str, Any]:
    documents = planned.source.documents
    days = sorted(day.isoformat() for each in documents if (day := each.published_on))
    return {
        "name": planned.source.name,
        "already_imported": bool(planned.already),
        "articles": len(documents),
        "passages": sum(len(each.passages) for each in documents),
        "undated": len(documents) - len(days),
        "first_day": days[0] if days else None,
        "last_day": days[-1] if days else None,
        "near_duplicates": imports.count_near_copies(planned.source),
        "has_gold": planned.source.gold is not None,
        "timelines": len(planned.source.timelines),
        "first_articles": [_opening(each) for each in documents[:_SHOWN_ARTICLES]],
    }


def _opening(document: Document) -> dict[str, Any]:
    return {
        "title": document.title[:_SHOWN_LENGTH],
        "published": document.published_on and document.published_on.isoformat(),
        "source": document.source[:_SHOWN_LENGTH],
        "passages": [text[:_SHOWN_LENGTH] for text in document.passages[:_SHOWN_PASSAGES]],
        "more_passages": len(document.passages[_SHOWN_PASSAGES:]),
    }


def _tidy(job: Job) -> None:
    if job.state in (JobState.FAILED, JobState.CANCELLED):
        bundles.remove_bundle(job)


PREVIEW = JobKind(
    name="preview",
    right=Right.MANAGE,
    work=_work,
    tidy=_tidy,
    result_template="exchange/preview.html",
)
