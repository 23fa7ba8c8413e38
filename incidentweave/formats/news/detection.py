"""Which reader a file needs. Content decides, since names are often wrong."""

import re
from pathlib import PurePosixPath

from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.formats.collection_json import decode_collection
from incidentweave.formats.news import (
    delimited,
    docx,
    factiva,
    feeds,
    json_records,
    ldc,
    newsml,
    nexis_classic,
    nexis_uni,
    packages,
    plain_text,
    proquest,
    web_page,
    xlsx,
)
from incidentweave.formats.news.found import Choices, File, Found, NotNewsError
from incidentweave.formats.news.text import decode, doubts_about, split_paragraphs

_NOT_READ = {
    b"%PDF": "PDF is not read; export the articles as Word, HTML or text",
    b"{\\rtf": "RTF is not read; open it in Word and save it as .docx",
    b"\xd0\xcf\x11\xe0": "it is an old or locked Office file; save it as .docx or .xlsx",
    **dict.fromkeys([b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"], "it is a picture or a sound"),
    **dict.fromkeys([b"Rar!", b"7z\xbc\xaf"], "only zip and gzip are unpacked"),
}
_NOT_NEWS = re.compile(r"/(readme|licen[cs]e)(\.\w+)?$|\.(css|js|py|r|sh|ipynb|log)$", re.I)
_OWN_FORMAT = re.compile(r'"format"\s*:\s*"(incident-\w+|storyline)/')
_JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')
_FIRST_TAG = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s>/]")
_XML_READERS = {
    **dict.fromkeys(["rss", "feed", "rdf"], feeds.read),
    **dict.fromkeys(["newsitem", "newsmessage"], newsml.read),
    **dict.fromkeys(["ppsresponse", "ppsarticleresponse", "ppsarticle"], factiva.read_xml),
}
_HTML = re.compile(r"<(!doctype html|html|body|head|article|p|div)\b", re.IGNORECASE)


def why_not_news(file: File) -> str:
    """What its name or its first bytes show, or nothing."""
    if file.is_incidental and _NOT_NEWS.search(file.path):
        return "going by its name, it is not news"
    return next((why for magic, why in _NOT_READ.items() if file.content.startswith(magic)), "")


def read_file(file: File, choices: Choices) -> Found | Collection:
    if why := why_not_news(file):
        raise NotNewsError(why)
    content = file.content
    if (package := packages.open_zip(content)) and (part := packages.office_part(package)):
        if part.filename.startswith("xl"):
            return xlsx.read(content, choices)
        return docx.read(packages.read_member(package, part), file.path)
    suffix = PurePosixPath(file.path.lower().removesuffix(".gz")).suffix
    if suffix in (".mht", ".mhtml"):
        content = web_page.page_in_mhtml(content)
    text, encoding = decode(content, choices.encoding)
    if not text.strip():
        raise NotNewsError("the file is empty")
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(text):
        if own := _OWN_FORMAT.search(text):
            if own[1] == "incident-project":
                raise InputError("this is a project archive; restore it from the list of projects")
            return decode_collection(content)
        found = json_records.read(text, choices)
    elif text.lstrip().startswith("<") and (tag := _FIRST_TAG.search(text)):
        found = _read_markup(text, tag[1].lower(), file.path)
    else:
        found = _read_text(text, suffix, file.path, choices)
    if not choices.encoding:
        found.warnings += doubts_about(text, encoding)
    return found


def _read_markup(text: str, root: str, path: str) -> Found:
    if root in _XML_READERS:
        return _XML_READERS[root](text)
    if ldc.recognises(text):
        return ldc.read(text)
    if factiva.recognises_html(text):
        return factiva.read_html(text)
    if _HTML.search(text):
        return web_page.read(text, path)
    raise NotNewsError(f"XML that starts with <{root[:40]}> is not a kind that is read")


def _read_text(text: str, suffix: str, path: str, choices: Choices) -> Found:
    if suffix in (".csv", ".tsv", ".tab") or delimited.has_header(text):
        return delimited.read(text, choices)
    if nexis_classic.recognises(text):
        return nexis_classic.read(text)
    if proquest.recognises(text):
        return proquest.read(text)
    if "End of Document" in text and nexis_uni.recognises(lines := split_paragraphs(text)):
        return nexis_uni.read(lines)
    return plain_text.read(text, path)
