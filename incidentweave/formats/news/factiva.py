"""Factiva: pages saved with or without field codes, and XML."""

import re

from incidentweave.formats.news.dates import day_in, is_date_line
from incidentweave.formats.news.found import Article, Found
from incidentweave.formats.news.markup import (
    Element,
    paragraphs_of,
    parse_html,
    parse_xml,
    raw_text,
    text_at,
)
from incidentweave.formats.news.text import one_line, split_paragraphs, tidy

_ARTICLE_CLASS = re.compile(r"""class=["']?article [a-z]{2,4}Article""", re.IGNORECASE)
_ACCESSION = re.compile(r"\w+ (\w{10,})")


def recognises_html(text: str) -> bool:
    return bool(_ARTICLE_CLASS.search(text))


def read_html(text: str) -> Found:
    articles = [
        _from_codes(each) if each.find(".//td[@class='index']") is not None else _from_page(each)
        for each in parse_html(text).iter("div")
        if re.match(r"article \w+Article", each.get("class", ""))
    ]
    return Found("Factiva HTML", articles)


def read_xml(text: str) -> Found:
    root = parse_xml(text)
    counts = [each.get("count", "") for each in root.iter("ppsarticleResultSet")]
    articles = [
        Article(
            id=text_at(each, "accessionNo"),
            title=text_at(each, "headline"),
            date=text_at(each, "publicationDate/date", "publicationDate"),
            source=text_at(each, "sourceName"),
            paragraphs=[
                paragraph
                for part in each.iter("leadParagraph", "tailParagraphs")
                for paragraph in tidy(map(raw_text, part.iter("paragraph")))
                or split_paragraphs(raw_text(part))
            ],
        )
        for each in root.iter("article")
    ]
    declared = sum(int(count[:9]) for count in counts if count.isdecimal())
    return Found("Factiva XML", articles, declared=declared or None)


def _from_codes(article: Element) -> Article:
    fields = {
        one_line(raw_text(row[0])): paragraphs_of(row[1])
        for row in article.iter("tr")
        if len(row) > 1 and row[0].get("class") == "index"
    }
    title, date, source, number = (" ".join(fields.get(c, ())) for c in ("HD", "PD", "SN", "AN"))
    return Article(
        id=number.rpartition(" ")[2],
        title=title,
        date=day_in(date),
        source=source,
        paragraphs=fields.get("LP", []) + fields.get("TD", []),
    )


def _from_page(article: Element) -> Article:
    """With no codes, the lines above the text run: headline, author, length, date, time, source."""
    headline = next((e for e in article.iter() if "Headline" in e.get("class", "")), None)
    title = one_line(raw_text(headline))
    head = tidy(map(raw_text, article.findall("div")))
    dated = next((n for n, line in enumerate(head) if is_date_line(line)), len(head))
    below = (line for line in head[dated + 1 :] if not re.match(r"\d\d?:\d\d", line))
    lines = list(article.iter("p", "pre"))
    number = _ACCESSION.fullmatch(one_line(raw_text(lines[-1]))) if lines else None
    return Article(
        id=number[1] if number else "",
        title=title,
        date=day_in(head[dated]) if head[dated:] else "",
        source=next(below, ""),
        paragraphs=tidy(raw_text(p) for p in lines if "articleParagraph" in p.get("class", "")),
    )
