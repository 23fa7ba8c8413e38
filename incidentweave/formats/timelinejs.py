"""The JSON of Knight Lab's TimelineJS 3. It shows text as HTML, so all text is escaped."""

from datetime import date
from html import escape
from typing import Any

from incidentweave.formats import json_file
from incidentweave.storyline import Entry, Storyline
from incidentweave.text.phrasing import opening_words


def encode_timelinejs(storyline: Storyline, title: str) -> bytes:
    events = [_event(entry) for entry in storyline.entries if entry.text]
    return json_file.encode({"title": {"text": {"headline": escape(title)}}, "events": events})


def _event(entry: Entry) -> dict[str, Any]:
    text = {
        "headline": escape(opening_words(entry.text[0])),
        "text": "".join(f"<p>{escape(sentence)}</p>" for sentence in entry.text),
    }
    end = {"end_date": _day(entry.end)} if entry.end else {}
    return {"start_date": _day(entry.date), **end, "text": text}


def _day(day: date) -> dict[str, int]:
    return {"year": day.year, "month": day.month, "day": day.day}
