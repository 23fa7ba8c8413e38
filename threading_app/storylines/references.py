"""References that people write. Each change is saved alone, so two tabs cannot undo each other."""

import datetime
from itertools import groupby

import msgspec
from django.db import transaction
from msgspec import Struct

from incidentweave import storyline as library
from incidentweave.errors import InputError
from threading_app.models import Storyline, StorylineKind
from threading_app.storylines.access import require_author
from threading_app.storylines.storage import load_storyline, sizes_of
from workspace.collections import find_passage_ids
from workspace.models import Collection, Member
from workspace.roles import Right

MAX_LINES, MAX_LINE_LENGTH, MAX_NAME_LENGTH = 5000, 4000, 200


class Line(Struct, frozen=True):
    """A sentence or two under a date: picked from a passage, or typed."""

    id: str
    date: datetime.date
    text: str
    end: datetime.date | None = None
    passage: str | None = None


def start_reference(
    *, member: Member, collection: Collection, name: str = "", copy_of: Storyline | None = None
) -> Storyline:
    member.require(Right.ANNOTATE)
    lines = [
        Line(f"{number}.{place}", entry.date, text, entry.end, passage)
        for number, entry in enumerate(load_storyline(copy_of).entries if copy_of else ())
        for place, (text, passage) in enumerate(entry.sourced())
    ]
    default = f"Reference by {member.user.username}" + (f", from {copy_of}" if copy_of else "")
    reference = Storyline(
        collection=collection,
        kind=StorylineKind.PERSON,
        name=(name or default)[:MAX_NAME_LENGTH],
        author=member.user,
        is_finished=False,
    )
    _save_lines(reference, lines)
    return reference


def change_reference(
    *, member: Member, reference: Storyline, name: str = "", is_finished: bool | None = None
) -> None:
    require_author(member, reference)
    reference.name = name or reference.name
    if is_finished is not None:
        reference.is_finished = is_finished
    reference.save(update_fields=["name", "is_finished"])


@transaction.atomic
def edit_line(
    *, member: Member, reference: Storyline, key: str, id: str, line: Line | None
) -> Storyline:
    """Add or replace the line with this id, or remove it if `line` is None."""
    require_author(member, reference)
    if line and line.end and line.end < line.date:
        raise InputError(f"the entry for {line.date} ends before that, on {line.end}")
    if line and line.passage:
        find_passage_ids(reference.collection, [line.passage])
    reference = Storyline.objects.select_for_update().get(pk=reference.pk)
    content = {"id": id, "line": msgspec.to_builtins(line)}
    if reference.edits.get_or_create(key=key, defaults={"content": content})[1]:
        lines = {each.id: each for each in lines_of(reference)} | {id: line}
        _save_lines(reference, [each for each in lines.values() if each])
    return reference


def lines_of(reference: Storyline) -> list[Line]:
    return msgspec.convert(reference.lines, list[Line])


def _save_lines(reference: Storyline, lines: list[Line]) -> None:
    if len(lines) > MAX_LINES:
        raise InputError(f"a reference has at most {MAX_LINES:,} lines")
    written = [each for each in lines if each.text.strip()]
    written.sort(key=lambda line: (line.date, line.end or line.date))
    # Typed lines get entries of their own, so that each passage stays paired with its sentence.
    runs = groupby(written, lambda line: (line.date, line.end, bool(line.passage)))
    entries = tuple(
        library.Entry(
            date=day,
            end=end if end != day else None,
            text=tuple(line.text.strip() for line in own),
            passages=tuple(line.passage for line in own if line.passage),
        )
        for (day, end, _), run in runs
        for own in [list(run)]
    )
    reference.lines, reference.entries = msgspec.to_builtins((lines, entries))
    for field, size in sizes_of(library.Storyline(entries)).items():
        setattr(reference, field, size)
    reference.save()
