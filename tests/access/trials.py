"""The rules as requests, each of which is undone once it is made."""

import json
import re
from collections import namedtuple
from dataclasses import dataclass
from importlib import import_module

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction

from workspace.models import AttemptCount

AREAS = ["workspace", "annotation", "threading_app", "storylines", "calibration", "exchange"]
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WRITE = re.compile(r'\s*(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "(\w+)"')
_BOOKKEEPING = {"django_session", AttemptCount._meta.db_table}

Outcome = namedtuple("Outcome", "response content changed")


@dataclass(frozen=True)
class Rule:
    method: str
    route: str
    allowed: set
    body: dict

    def __str__(self):
        return f"{self.method} {self.route} {str(self.body)[:200]}"

    @property
    def is_api(self):
        return self.route.startswith("api/")

    @property
    def ids_in_path(self):
        return _ids(self.route.partition("?")[0])

    @property
    def ids_sent(self):
        return _ids(f"{self.route.partition('?')[2]} {self.body}")


def rules_of(*areas):
    for area in areas or AREAS:
        for name, stated in import_module(f"tests.access.{area}").RULES.items():
            allowed, *bodies = stated if isinstance(stated, tuple) else (stated, {})
            yield from (Rule(*name.split(" "), allowed, body) for body in bodies)


def shape(route):
    return re.sub(r"<[\w:]+>|\{\w+\}", "*", route.partition("?")[0]).lstrip("^")


def filled(value, ids):
    if isinstance(value, dict):
        return {filled(key, ids): filled(each, ids) for key, each in value.items()}
    if isinstance(value, list):
        return [filled(each, ids) for each in value]
    if isinstance(value, bytes):
        return SimpleUploadedFile("file.json", value)
    if isinstance(value, str):
        whole = PLACEHOLDER.fullmatch(value)
        return (
            filled(ids[whole[1]], {}) if whole else PLACEHOLDER.sub(lambda m: str(ids[m[1]]), value)
        )
    return value


def attempt(client, rule, ids):
    """Besides the answer, it gives the tables whose rows the request changed."""
    path, body, written = filled(f"/{rule.route}", ids), filled(rule.body, ids), set()

    def note_writes(execute, sql, *rest):
        written.update(_WRITE.findall(sql))
        return execute(sql, *rest)

    send, cookies = getattr(client, rule.method.lower()), client.cookies.copy()
    has_file = any(isinstance(each, SimpleUploadedFile) for each in body.values())
    with transaction.atomic():
        with connection.execute_wrapper(note_writes):
            if rule.method in ("GET", "HEAD") or has_file or not rule.is_api:
                response = send(path, body)
            else:
                response = send(path, json.dumps(body), "application/json")
            content = response.getvalue().decode(errors="replace")
        after = {table: _rows(table) for table in written - _BOOKKEEPING}
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.update(cookies)
    return Outcome(response, content, {table for table in after if after[table] != _rows(table)})


def _ids(text):
    return [name for name in PLACEHOLDER.findall(text) if name.endswith("_id")]


def _rows(table):
    with connection.cursor() as cursor:
        cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1')
        return cursor.fetchall()
