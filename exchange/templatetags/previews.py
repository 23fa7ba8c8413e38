from datetime import date
from typing import Any

from django import template

from incidentweave.formats.news.found import PARTS
from incidentweave.formats.news.text import ENCODINGS, OTHER_ENCODINGS
from workspace.models import Job

register = template.Library()

_ENCODING_LABELS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-8-sig": "Unicode (UTF-8 with BOM)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16 LE)",
    "utf-16-be": "Unicode (UTF-16 BE)",
    "utf-32": "Unicode (UTF-32)",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp850": "Western (DOS 850)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "big5hkscs": "Chinese, traditional (Big5)",
    "cp949": "Korean (Windows-949)",
}


@register.filter
def as_day(iso: str | None) -> date | None:
    return date.fromisoformat(iso) if iso else None


@register.simple_tag
def column_choices(job: Job) -> list[dict[str, Any]]:
    chosen, read = job.arguments.get("columns", {}), job.result["columns"]
    return [{"part": part, "chosen": chosen.get(part), "read": read.get(part)} for part in PARTS]


@register.simple_tag
def encodings() -> list[tuple[str, str]]:
    """Each one's label and codec."""
    return sorted((_ENCODING_LABELS[name], name) for name in ENCODINGS + OTHER_ENCODINGS)
