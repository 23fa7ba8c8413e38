"""What a reader is told, and what it hands back."""

from typing import Literal, get_args

from msgspec import Struct

from incidentweave.errors import InputError

Part = Literal["text", "title", "date", "source", "id"]
PARTS: tuple[Part, ...] = get_args(Part)
DateOrder = Literal["day-first", "month-first"]
DATE_ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)
NO_COLUMN = "-"


class NotNewsError(InputError):
    """A kind of file that is not read. In a folder or zip, it is passed over with a warning."""


class Choices(Struct, frozen=True, omit_defaults=True):
    """What a person may decide. Whatever is left out is worked out from the files."""

    name: str = ""
    columns: dict[Part, str] = {}  # a heading, or NO_COLUMN
    date_order: DateOrder | None = None
    encoding: str = ""


class File(Struct, frozen=True):
    path: str  # with forward slashes, through any folders and zips
    content: bytes
    is_incidental: bool = False  # it came in a folder or zip, and was not picked by name


class Article(Struct, kw_only=True):
    paragraphs: list[str]
    title: str = ""
    date: str = ""  # as it was written
    source: str = ""
    id: str = ""
    place: str = ""  # such as "row 7"; by default, its number in the file


class Found(Struct):
    format: str
    articles: list[Article]
    declared: int | None = None  # how many articles the file says that it has
    warnings: list[str] = []
    headings: list[str] = []  # of a table
    columns: dict[Part, str] = {}  # the heading that each part was read from
