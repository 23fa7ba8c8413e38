from datetime import date
from typing import Any

from django import template

from incidentweave.formats.news.found import PARTS
from incidentweave.formats.news.text import ENCODINGS, OTHER_ENCODINGS
from workspace.models import Job

register = template.Library()


@register.filter
def as_day(iso: str | None) -> date | None:
    return date.fromisoformat(iso) if iso else None


@register.simple_tag
def column_choices(job: Job) -> list[dict[str, Any]]:
    chosen, read = job.arguments.get("columns", {}), job.result["columns"]
    return [{"part": part, "chosen": chosen.get(part), "read": read.get(part)} for part in PARTS]


@register.simple_tag
def encodings() -> list[str]:
    return sorted(ENCODINGS + OTHER_ENCODINGS)
