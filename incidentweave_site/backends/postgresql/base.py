"""PostgreSQL cannot store or compare the character NUL, so it becomes U+FFFD on the way in."""

import json
import re
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.json import Jsonb
from psycopg.types.string import StrDumperUnknown

_ESCAPED_NUL = re.compile(r"(\\\\)|\\u0000")


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\ufffd"))


class _Operations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: Any) -> Any:
        text = json.dumps(value, cls=encoder)
        if r"\u0000" in text:
            text = _ESCAPED_NUL.sub(lambda found: found[1] or r"\ufffd", text)
        return Jsonb(value, dumps=lambda _: text)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = _Operations

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        connection.adapters.register_dumper(str, _TextDumper)
        return connection
