"""A storyline's page as one file, with its styles, fonts and script inside."""

import re
from base64 import b64encode
from hashlib import sha256
from typing import Any

from django.template.loader import render_to_string

from threading_app.downloads import static_file

_STYLES = "css/fonts.css", "css/base.css", "css/components.css", "css/storylines.css"


def offline_page(context: dict[str, Any]) -> str:
    styles = "\n".join(static_file(name).decode() for name in _STYLES)
    script = static_file("js/storylines/timeline.js")
    inside = {
        "is_offline": True,
        "styles": re.sub(r'url\("\.\./([^"]+\.woff2)"\)', _font_inside, styles),
        "script": script.decode(),
        "script_hash": b64encode(sha256(script).digest()).decode(),
    }
    return render_to_string("threading_app/storylines/offline.html", context | inside)


def _font_inside(url: re.Match[str]) -> str:
    return f'url("data:font/woff2;base64,{b64encode(static_file(url[1])).decode()}")'
