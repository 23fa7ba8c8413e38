"""A storyline's page as one file, with its styles, fonts and script inside."""

import re
from base64 import b64encode
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

_STYLES = "css/fonts.css", "css/base.css", "css/components.css", "css/storylines.css"


def offline_page(context: dict[str, Any]) -> str:
    styles = "\n".join(_static(name).decode() for name in _STYLES)
    inside = {
        "is_offline": True,
        "styles": re.sub(r'url\("\.\./([^"]+\.woff2)"\)', _font_inside, styles),
        "script": _static("js/storylines/timeline.js").decode(),
    }
    return render_to_string("threading_app/storylines/offline.html", context | inside)


def _static(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()


def _font_inside(url: re.Match[str]) -> str:
    return f'url("data:font/woff2;base64,{b64encode(_static(url[1])).decode()}")'
