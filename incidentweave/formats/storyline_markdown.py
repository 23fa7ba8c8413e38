"""A storyline as Markdown, with the articles that each entry draws on."""

import re

from incidentweave.collection import Collection, document_id_of
from incidentweave.storyline import Storyline
from incidentweave.text.dates import Period
from incidentweave.text.phrasing import period_in_words, source_name

_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$]|^[-+=]|(?<=\d)[.)](?= |$)")


def encode_markdown(storyline: Storyline, title: str, collection: Collection) -> bytes:
    documents = {document.id: document for document in collection.documents}
    parts = [f"# {_literal(title)}"]
    for entry in sorted(storyline.entries, key=lambda each: each.date):
        parts.append(f"## {period_in_words(Period(entry.date, entry.end or entry.date))}")
        parts.append("\n".join(f"- {_literal(sentence)}" for sentence in entry.text))
        cited = (documents[name] for name in dict.fromkeys(map(document_id_of, entry.passages)))
        names = [
            ", ".join(filter(None, [each.title or each.id, source_name(each.source)]))
            for each in cited
        ]
        parts.append(f"From: {_literal('; '.join(names))}" if names else "")
    return ("\n\n".join(filter(None, parts)) + "\n").encode()


def _literal(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
