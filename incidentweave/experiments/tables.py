"""Tables of results, as plain data that a page, a terminal, CSV and LaTeX all show."""

from typing import Literal

from msgspec import Struct

SIGNIFICANT = 0.05
_STYLES = {"score": "{:.3f}", "count": "{:,.0f}", "percent": "{:.1%}", "plain": "{:.3g}"}


class Cell(Struct, frozen=True, omit_defaults=True):
    value: int | float | str | None
    style: Literal["score", "count", "percent", "plain"] = "score"
    change: float | None = None  # relative to the first column
    p_value: float | None = None  # of being no better than the first column

    @property
    def text(self) -> str:
        if self.value is None:
            return "\N{EN DASH}"
        return self.value if isinstance(self.value, str) else _STYLES[self.style].format(self.value)

    @property
    def aside(self) -> str:
        """The change, with a star if it is a significant gain."""
        star = "*" if self.p_value is not None and self.p_value < SIGNIFICANT else ""
        return star if self.change is None else f"{self.change:+.1%}{star}"


class Row(Struct, frozen=True, omit_defaults=True):
    name: str
    cells: list[Cell]
    meaning: str = ""  # shown on pages


class Table(Struct, frozen=True):
    """No text in a table comes from users, so none can act as a formula or a macro."""

    key: str
    title: str
    note: str
    columns: list[str] = []
    rows: list[Row] = []  # With none, `note` says why.

    def as_texts(self) -> list[list[str]]:
        def text(cell: Cell) -> str:
            return f"{cell.text} ({cell.aside})" if cell.aside else cell.text

        return [["", *self.columns], *([row.name, *map(text, row.cells)] for row in self.rows)]
