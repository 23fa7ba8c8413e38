"""The same made-up articles, written as each source of news would write them."""

import csv
import io
import json
import textwrap
import zipfile
from datetime import date
from html import escape
from typing import NamedTuple

import openpyxl


class Story(NamedTuple):
    title: str
    day: date
    paragraphs: tuple[str, ...]


SOURCE = "Averne Courier"
STORIES = [
    Story(
        "Fire guts the café on the quay",
        date(2021, 4, 30),
        (
            "Fire tore through a café on the north quay late on Friday, and the crews who fought "
            "it said that the roof had fallen in before they could reach the yard behind it.",
            "“We smelt petrol, and then we ran,” said the owner, who has kept the café for thirty "
            "years & lives in the two rooms above it with her brother.",
        ),
    ),
    Story(
        "Dockers march, and police charge",
        date(2021, 5, 2),
        (
            "Some four hundred dockers marched on the harbour office on Sunday; police charged "
            "them at the swing bridge, where the road narrows to a single lane.",
            "Nine people were hurt.",
            "The union has called a strike for next week, and says that it will not talk to the "
            "harbour board until the men who were held on Sunday have been let go.",
        ),
    ),
]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as package:
        for name, each in files.items():
            package.writestr(name, each)
    return content.getvalue()


def rows(stories):
    body = [[s.title, s.day.isoformat(), SOURCE, "\n\n".join(s.paragraphs)] for s in stories]
    return [["Headline", "Date", "Source", "Text"], *body]


def delimited(grid, separator=","):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows(grid)
    return content.getvalue()


def workbook(**sheets):
    book, content = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, grid in sheets.items():
        sheet = book.create_sheet(title)
        for row in grid:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def word(lines):
    body = "".join(f"<w:p><w:r><w:t>{escape(line)}</w:t></w:r></w:p>" for line in lines)
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document})


def tagged(story, tag="p", attributes=""):
    return "".join(f"<{tag}{attributes}>{escape(text)}</{tag}>\n" for text in story.paragraphs)


def wrapped(text):
    return textwrap.fill(text, 72, break_on_hyphens=False, break_long_words=False)


def records(stories):
    header, *body = rows(stories)
    return [dict(zip(header, row, strict=True)) for row in body]


def nexis_uni(stories, cover=True):
    lines = ["Job Number: 1", f"Documents ({len(stories)})"] if cover else []
    for number, story in enumerate(stories if cover else (), 1):
        lines += [f"{number}. {story.title}", "Client/Matter: -None-", "Narrowed by:"]
        lines += ["Content Type", "Timeline: Apr 01, 2021 to Jun 01, 2021"]
    for s in stories:
        lines += [s.title, SOURCE, f"{s.day:%B %d, %Y %A} 9:20 AM GMT", "Copyright 2021 Courier"]
        lines += ["Length:\xa080 words", "Body", "", *s.paragraphs, "Classification"]
        lines += ["Language: ENGLISH", "Load-Date: June 9, 2021", "End of Document"]
    return word(lines)


def nexis_classic(stories):
    parts = ["Send To:\nA LIBRARY"]
    for number, s in enumerate(stories, 1):
        centred = [f"{number} of {len(stories)} DOCUMENTS", SOURCE, f"{s.day:%B %d, %Y %A}"]
        parts += [" " * 20 + line for line in centred]
        parts += [s.title, "SECTION: NEWS; Pg. 4", "LENGTH: 80 words", *map(wrapped, s.paragraphs)]
        parts += ["LOAD-DATE: June 9, 2021", "LANGUAGE: ENGLISH", "        Copyright 2021 Courier"]
    return "\n\n".join(parts)


def factiva_coded(stories):
    def fields(s):
        text = tagged(s, attributes=' class="articleParagraph"')
        return {"HD": escape(s.title), "PD": f"{s.day:%d %B %Y}", "SN": SOURCE, "LP": text}.items()

    row = '<tr><td class="index"><b>{}</b>&nbsp;</td><td>{}</td></tr>'
    tables = ("".join(row.format(*field) for field in fields(s)) for s in stories)
    return "<html>" + "".join(
        f'<div class="article enArticle"><table>{t}</table></div>' for t in tables
    )


def factiva_page(stories):
    return "<html>" + "".join(
        f'<div class="article" id="a"><div class="article enArticle"><div id="hd">'
        f'<span class="enHeadline">{escape(s.title)}</span></div><div>80 words</div>'
        f"<div>{s.day:%d %B %Y}</div><div>09:20</div><div>{SOURCE}</div><div>English</div>"
        + tagged(s, attributes=' class="articleParagraph enarticleParagraph"')
        + f"<p>Document AVCOUR00{n:010}</p></div></div>"
        for n, s in enumerate(stories)
    )


def factiva_xml(stories, count=None):
    articles = "".join(
        f"<ppsarticle><article><headline><paragraph>{escape(s.title)}</paragraph></headline>"
        f"<tailParagraphs>{tagged(s, 'paragraph')}</tailParagraphs><sourceName>{SOURCE}"
        f"</sourceName><publicationDate><date>{s.day}</date></publicationDate></article></ppsarticle>"
        for s in stories
    )
    result = (
        f'<ppsarticleResultSet count="{count or len(stories)}">{articles}</ppsarticleResultSet>'
    )
    return f'<?xml version="1.0"?><PPSResponse xmlns="urn:made-up">{result}</PPSResponse>'


def proquest(stories):
    records = [
        f"{s.title}\n\nAbstract: None available.\n\nFull text: " + "\n".join(s.paragraphs)
        + f"\n\nCREDIT: Staff\n\nPublication title: {SOURCE}\n\n"
        f"Publication date: {s.day:%b %d, %Y}\n\nProQuest documentID: {number}"
        for number, s in enumerate(stories, 1)
    ]  # fmt: skip
    return f"\n\n{'_' * 60}\n\n".join(["", *records, "Database copyright 2021"])


def gigaword(stories):
    return "".join(
        f'<DOC id="AVC_ENG_{s.day:%Y%m%d}.{number:04}" type="story" >\n<HEADLINE>\n{s.title}\n'
        f"</HEADLINE>\n<TEXT>\n{tagged(s, 'P').replace('&amp;', '&')}</TEXT>\n</DOC>\n"
        for number, s in enumerate(stories)
    )


def tdt(stories):
    return "".join(
        f"<DOC>\n<DOCNO> AVC{s.day:%Y%m%d}.{number:04} </DOCNO>\n<DATE_TIME> {s.day:%m/%d/%Y} "
        f"00:00:00 </DATE_TIME>\n<BODY>\n<HEADLINE>{s.title}</HEADLINE>\n<TEXT>\n"
        + "".join(f"\t   {wrapped(escape(text))}\n" for text in s.paragraphs)
        + "</TEXT>\n</BODY>\n</DOC>\n"
        for number, s in enumerate(stories)
    )


def newsml(stories):
    items = "".join(
        f"<newsItem><itemMeta><versionCreated>2023-01-01T10:00:00Z</versionCreated></itemMeta>"
        f"<contentMeta><contentCreated>{s.day}</contentCreated><headline>{escape(s.title)}"
        f"</headline></contentMeta><contentSet><inlineXML><html><body>{tagged(s)}</body></html>"
        "</inlineXML></contentSet></newsItem>"
        for s in stories
    )
    return f'<newsMessage xmlns="http://iptc.org/std/nar/2006-10-01/">{items}</newsMessage>'


def rss(stories):
    items = "".join(
        f"<item><title>{escape(s.title)}</title><pubDate>{s.day:%a, %d %b %Y} 00:00:00 GMT"
        f"</pubDate><description>{escape(tagged(s))}</description></item>\n"
        for s in stories
    )
    return f'<rss version="2.0"><channel><title>{SOURCE}</title>\n{items}</channel></rss>'


def atom(stories):
    entries = "".join(
        f"<entry><title>{escape(s.title)}</title><updated>{s.day}T00:00:00Z</updated>"
        f'<content type="html">{escape(tagged(s))}</content></entry>\n'
        for s in stories
    )
    return f'<feed xmlns="http://www.w3.org/2005/Atom"><title>{SOURCE}</title>{entries}</feed>'


def web_page(story):
    return (
        f'<!doctype html><html><head><title>{escape(story.title)}</title><meta property="article:'
        f'published_time" content="{story.day}"></head><body><nav><a href="/">Home</a> <a href='
        f'"/sport">Sport</a></nav><article><h1>{escape(story.title)}</h1>{tagged(story)}</article>'
        "<footer><p>Subscribe to our letter. All rights reserved.</p></footer></body></html>"
    )


def plain(story):
    return "\n\n".join([story.title, f"{story.day:%d %B %Y}", *map(wrapped, story.paragraphs)])


def _each(write, suffix):
    return lambda stories: zipped({f"{n}{suffix}": write(s) for n, s in enumerate(stories)})


# By file name: the format that should be found, and how to write stories in it.
WRITERS = {
    "news.csv": ("CSV", lambda stories: delimited(rows(stories))),
    "news.tsv": ("TSV", lambda stories: delimited(rows(stories), "\t")),
    "news.xlsx": ("Excel workbook", lambda stories: workbook(news=rows(stories))),
    "news.json": ("JSON", lambda stories: json.dumps({"ok": 1, "articles": records(stories)})),
    "news.jsonl": ("JSON", lambda stories: "\n".join(map(json.dumps, records(stories)))),
    "news.txt": ("Plain text", lambda stories: "\n\n-----\n\n".join(map(plain, stories))),
    "word.zip": ("Word", _each(lambda s: word([s.title, str(s.day), *s.paragraphs]), ".docx")),
    "pages.zip": ("Web page", _each(web_page, ".html")),
    "rss.xml": ("RSS", rss),
    "atom.xml": ("Atom", atom),
    "uni.docx": ("Nexis Uni", nexis_uni),
    "uni-bare.docx": ("Nexis Uni", lambda stories: nexis_uni(stories, cover=False)),
    "nexis.txt": ("Nexis text", nexis_classic),
    "coded.html": ("Factiva HTML", factiva_coded),
    "factiva.html": ("Factiva HTML", factiva_page),
    "factiva.xml": ("Factiva XML", factiva_xml),
    "proquest.txt": ("ProQuest", proquest),
    "gigaword": ("LDC", gigaword),
    "tdt.sgm": ("LDC", tdt),
    "newsml.xml": ("NewsML-G2", newsml),
}


def written(name, stories=STORIES):
    content = WRITERS[name][1](stories)
    return content if isinstance(content, bytes) else content.encode()
