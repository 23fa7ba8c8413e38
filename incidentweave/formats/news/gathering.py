"""Any mix of files as collections, with a report of how each file was read."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from msgspec import Struct

from incidentweave.collection import Collection, Document
from incidentweave.errors import InputError, located_in
from incidentweave.formats.news import documents, timeline17
from incidentweave.formats.news.detection import read_file, why_not_news
from incidentweave.formats.news.found import NO_COLUMN, Choices, File, Found, NotNewsError, Part
from incidentweave.formats.news.packages import Unpacker
from incidentweave.formats.news.text import decode, doubts_about, one_line
from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH
from incidentweave.progress import Progress, silent
from incidentweave.storyline import Storyline
from incidentweave.text.phrasing import counted

COLLECTION_FILE = "Collection file"


class Report(Struct):
    file: str
    format: str = ""
    articles: int = 0
    warnings: list[str] = []
    problem: str = ""  # what stops the import
    headings: list[str] = []
    columns: dict[Part, str] = {}
    ambiguous_date: str = ""  # one whose day and month only a person can tell apart


class Gathered(Struct):
    news: Collection | None  # all the loose articles
    named: list[tuple[str, Collection]]  # collection files and Timeline17 topics, by path
    reports: list[Report]

    @property
    def collections(self) -> list[Collection]:
        return [each for _, each in self.named] + ([self.news] if self.news else [])

    @property
    def problems(self) -> list[str]:
        return [f"{each.file}: {each.problem}" for each in self.reports if each.problem]

    @property
    def warnings(self) -> list[str]:
        return [f"{each.file}: {text}" for each in self.reports for text in each.warnings]

    def require_no_problem(self) -> None:
        if problems := self.problems:
            raise InputError(problems[0])


def gather(files: Iterable[File], choices: Choices, progress: Progress = silent) -> Gathered:
    """A fault in a file becomes its report's `problem`. Only unpacking raises an InputError."""
    gatherer = _Gatherer(choices)
    unpacker = Unpacker()
    picked = []
    for outer in files:
        picked.append(outer.path)
        for file in unpacker.unpack(outer):
            progress(0, f"Reading {PurePosixPath(file.path).name}")
            gatherer.add(file)
    return gatherer.finish(picked[0] if len(picked) == 1 else "the folder or zip")


class _Gatherer:
    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.reports: list[Report] = []
        self.pile = documents.Pile()
        self.news_paths: list[str] = []
        self.named: list[tuple[str, Collection]] = []
        self.topics: dict[str, list[File]] = defaultdict(list)
        self.timelines: dict[str, list[File]] = defaultdict(list)

    def add(self, file: File) -> None:
        if why_not_news(file) or not file.content:
            self._read(file)
        elif (topic := timeline17.topic_of_article(file.path)) is not None:
            self.topics[topic].append(file)
        elif (topic := timeline17.topic_of_timeline(file.path)) is not None:
            self.timelines[topic].append(file)
        else:
            self._read(file)

    def finish(self, source: str) -> Gathered:
        for topic, files in self.topics.items():
            self._read_topic(topic, files, self.timelines.pop(topic, []))
        for file in (file for files in self.timelines.values() for file in files):
            self._read(file)  # Its folder is only called "timelines".
        if not any(report.format or report.problem for report in self.reports):
            self.reports.append(Report(one_line(source), problem="it holds no news to read"))
        self._check_chosen_columns()
        news = None
        if self.pile.documents:
            name = self.choices.name or _name_for(self.news_paths)
            news = Collection(name=name, documents=tuple(self.pile.documents.values()))
        return Gathered(news, self.named, self.reports)

    def _read(self, file: File) -> None:
        self.reports.append(report := Report(one_line(file.path)))
        try:
            found = read_file(file, self.choices)
            if isinstance(found, Collection):
                report.format, report.articles = COLLECTION_FILE, len(found.documents)
                self.named.append((report.file, found))
                return
            before = self.pile.repeated
            self.pile.add_file(self._settle(found, report))
            self.news_paths.append(file.path)
            if repeated := self.pile.repeated - before:
                report.warnings.append(
                    f"{counted(repeated, 'article')} came in an earlier file too"
                )
        except InputError as error:
            if isinstance(error, NotNewsError) and file.is_incidental:
                report.warnings.append(f"left out: {error}")
            else:
                report.problem = str(error)

    def _read_topic(self, topic: str, files: list[File], timelines: list[File]) -> None:
        self.reports.append(report := Report(one_line(topic.rstrip("/")) or "InputDocs"))
        pile = documents.Pile()
        try:
            doubts: list[str] = []
            articles = [
                timeline17.read_article(self._text(each, doubts), each.path) for each in files
            ]
            references = tuple(self._timeline(each, doubts) for each in timelines)
            found = Found(timeline17.KIND, articles, warnings=list(dict.fromkeys(doubts)))
            pile.add_file(self._settle(found, report))
            collection = Collection(
                name=_name_of(PurePosixPath(report.file), is_folder=True),
                documents=tuple(pile.documents.values()),
                timelines=references,
            )
            self.named.append((report.file, collection))
        except InputError as error:
            report.problem = str(error)

    def _text(self, file: File, doubts: list[str]) -> str:
        with located_in(file.path):
            text, encoding = decode(file.content, self.choices.encoding)
        doubts += [] if self.choices.encoding else doubts_about(text, encoding)
        return text

    def _timeline(self, file: File, doubts: list[str]) -> Storyline:
        text = self._text(file, doubts)
        with located_in(file.path):
            return timeline17.read_timeline(text, file.path)

    def _settle(self, found: Found, report: Report) -> list[Document]:
        documents.prepare(found)
        report.format, report.articles = found.format, len(found.articles)
        report.warnings, report.headings = found.warnings, found.headings
        report.columns = found.columns
        if found.headings and "text" not in found.columns:
            raise InputError(
                f"no column seems to hold the text; choose one of {_shown(found.headings)}"
            )
        order = documents.date_order(found)
        if order is None and (doubtful := documents.first_ambiguous(found)):
            report.ambiguous_date = doubtful.date
            if (order := self.choices.date_order) is None:
                raise InputError(
                    f"{doubtful.place}: the day and month of {doubtful.date!r} could be either "
                    "way round; choose the date order, day-first or month-first"
                )
        return documents.to_documents(found, order)

    def _check_chosen_columns(self) -> None:
        tables = [report for report in self.reports if report.headings]
        known = {NO_COLUMN} | {name.casefold() for table in tables for name in table.headings}
        for heading in self.choices.columns.values() if tables else ():
            if heading.strip().casefold() not in known:
                first = tables[0]
                first.problem = (
                    f"it has no column {heading!r}; choose one of {_shown(first.headings)}"
                )


def _shown(headings: list[str]) -> str:
    return ", ".join(map(repr, headings[:20]))


def _name_for(paths: list[str]) -> str:
    """That of the one file, or of the folder that holds them all."""
    folders = {PurePosixPath(path).parent for path in paths}
    shared = [
        each for each in PurePosixPath(paths[0]).parents
        if each.name and all(folder.is_relative_to(each) for folder in folders)
    ]  # fmt: skip
    if shared and len(paths) > 1:
        return _name_of(shared[0], is_folder=True)
    return _name_of(PurePosixPath(paths[0]), is_folder=False)


def _name_of(path: PurePosixPath, *, is_folder: bool) -> str:
    """Without a file's or a zip's ending. In a folder's name, a full stop starts none."""
    path = PurePosixPath(path.name.removesuffix(".gz"))
    name = path.name if is_folder and path.suffix.lower() != ".zip" else path.stem
    return one_line(name)[: MAX_IDENTIFIER_LENGTH - 10] or "News"
