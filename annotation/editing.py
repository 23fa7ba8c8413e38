"""The only way in which a network changes: rows are replaced, and each replacement is recorded.

Rows are plain data that name passages by reference and incidents by key, so the history can keep
them, undo can put them back, and the step pages can hold the same ones.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypedDict

from django.db.models import Q

from annotation.models import Direction, Incident, Judgement, Network, Note, Pair
from annotation.networks import JUDGEMENT_COLUMNS, PAIR_COLUMNS
from incidentweave.errors import InputError
from workspace.bulk import insert_values
from workspace.collections import find_passage_ids

Row = dict[str, Any]
Table = Literal["judgements", "incidents", "pairs", "notes"]

_JUDGEMENT_FIELDS = ["answer", "incident", "confidence", "incident_confidence"]


class Change(TypedDict):
    table: Table
    old: list[Row]
    new: list[Row]


def judgement_row(passage: str, answer: str, **fields: object) -> Row:
    return dict.fromkeys(_JUDGEMENT_FIELDS) | {"passage": passage, "answer": answer, **fields}


def incident_row(key: str, label: str = "") -> Row:
    return {"id": key, "label": label, "is_key": False}


class Editor:
    """Use it inside a transaction."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.changes: list[Change] = []
        self._passage_ids: dict[str, int] = {}
        self._known_incidents: dict[str, int] = {}

    def judgements(self, references: Sequence[str]) -> dict[str, Row]:
        by_id = dict(zip(self._ids(references), references, strict=True))
        rows = self.network.judgements.filter(passage_id__in=by_id).values_list(
            "passage_id", "answer", "incident__key", "confidence", "incident_confidence"
        )
        return {
            by_id[pk]: {"passage": by_id[pk], **dict(zip(_JUDGEMENT_FIELDS, rest, strict=True))}
            for pk, *rest in rows
        }

    def incidents(self, **conditions: object) -> list[Row]:
        found = self.network.incidents.filter(**conditions)
        rows = found.values_list("id", "key", "label", "is_key")
        self._known_incidents |= {key: pk for pk, key, *_ in rows}
        return [{"id": key, "label": label, "is_key": is_key} for _, key, label, is_key in rows]

    def incident(self, key: str) -> Row:
        if found := self.incidents(key=key):
            return found[0]
        raise InputError(f"unknown incident {key!r}")

    def pairs_between(self, one: str, other: str) -> list[Row]:
        first, second = sorted(self._incident_ids([one, other]).values())
        return self._pairs(Q(first_id=first, second_id=second))

    def pairs_touching(self, keys: Iterable[str]) -> list[Row]:
        ids = self._incident_ids(keys).values()
        return self._pairs(Q(first_id__in=ids) | Q(second_id__in=ids))

    def notes(self, reference: str) -> list[Row]:
        notes = self.network.notes.filter(passage_id__in=self._ids([reference]))
        return [{"passage": reference, "text": note.text} for note in notes]

    def replace(self, table: Table, old: Iterable[Row], new: Iterable[Row]) -> None:
        change = Change(table=table, old=list(old), new=list(new))
        if change["old"] != change["new"]:
            getattr(self, f"_write_{table}")(change["old"], change["new"])
            self.changes.append(change)

    def _write_judgements(self, old: list[Row], new: list[Row]) -> None:
        if old:
            ids = self._ids([row["passage"] for row in old])
            self.network.judgements.filter(passage_id__in=ids).delete()
        homes = self._incident_ids(row["incident"] for row in new if row["incident"])
        ids = self._ids([row["passage"] for row in new])
        values = (
            (
                self.network.pk,
                passage_id,
                str(row["answer"]),
                homes.get(row["incident"]),
                row["confidence"],
                row["incident_confidence"],
            )
            for row, passage_id in zip(new, ids, strict=True)
        )
        insert_values(Judgement, JUDGEMENT_COLUMNS, values)

    def _write_incidents(self, old: list[Row], new: list[Row]) -> None:
        """One that stays is updated in place, since passages and pairs point at it."""
        gone = {row["id"] for row in old} - {row["id"] for row in new}
        if gone:
            self.network.incidents.filter(key__in=gone).delete()
            self._known_incidents.clear()
        Incident.objects.bulk_create(
            (
                Incident(network=self.network, key=x["id"], label=x["label"], is_key=x["is_key"])
                for x in new
            ),
            update_conflicts=True,
            unique_fields=["network", "key"],
            update_fields=["label", "is_key"],
        )

    def _write_pairs(self, old: list[Row], new: list[Row]) -> None:
        ids = self._incident_ids(row[end] for row in old + new for end in ("source", "target"))
        for row in old:
            first, second = sorted((ids[row["source"]], ids[row["target"]]))
            Pair.objects.filter(first_id=first, second_id=second).delete()
        values = (
            (
                self.network.pk,
                *Pair.in_order(ids[row["source"]], ids[row["target"]], linked=row["linked"]),
                row["type"] or "",
                row.get("confidence"),
                row.get("reason", ""),
            )
            for row in new
        )
        insert_values(Pair, PAIR_COLUMNS, values)

    def _write_notes(self, old: list[Row], new: list[Row]) -> None:
        self.network.notes.filter(passage_id__in=self._ids([x["passage"] for x in old])).delete()
        Note.objects.bulk_create(
            Note(network=self.network, passage_id=self._ids([row["passage"]])[0], text=row["text"])
            for row in new
        )

    def _pairs(self, condition: Q) -> list[Row]:
        rows = Pair.objects.filter(condition).values_list(
            "first__key", "second__key", "direction", "type", "confidence", "reason"
        )
        return [
            {
                "source": second if direction == Direction.BACKWARD else first,
                "target": first if direction == Direction.BACKWARD else second,
                "linked": direction != Direction.NONE,
                "type": link_type or None,
                "confidence": confidence,
                "reason": reason,
            }
            for first, second, direction, link_type, confidence, reason in rows
        ]

    def _ids(self, references: Sequence[str]) -> list[int]:
        if unknown := [ref for ref in references if ref not in self._passage_ids]:
            self._passage_ids |= find_passage_ids(self.network.collection, unknown)
        return [self._passage_ids[ref] for ref in references]

    def _incident_ids(self, keys: Iterable[str]) -> dict[str, int]:
        wanted = set(keys)
        if unknown := wanted - self._known_incidents.keys():
            self.incidents(key__in=unknown)
        if unknown := wanted - self._known_incidents.keys():
            raise InputError(f"unknown incident {min(unknown)!r}")
        return {key: self._known_incidents[key] for key in wanted}
