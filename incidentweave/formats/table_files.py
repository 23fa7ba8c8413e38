"""Tables of results as CSV, LaTeX and plain text."""

import csv
import io
import textwrap
from collections.abc import Sequence

from incidentweave.experiments.tables import Table

_LATEX = str.maketrans({"_": r"\_", "%": r"\%", "*": r"$^*$", "<": "$<$", "\N{EN DASH}": "--"})


def table_files(tables: Sequence[Table]) -> dict[str, str]:
    """The content of each file, by name: a CSV file for each table, and one of LaTeX for all."""
    filled = [table for table in tables if table.rows]
    files = {f"{table.key}.csv": as_csv(table) for table in filled}
    return files | {"tables.tex": "\n".join(map(as_latex, filled))}


def as_csv(table: Table) -> str:
    """Numbers are unrounded. A column that is compared is followed by its change and p-value."""
    fields = [
        (number, field, f"{name}{suffix}")
        for number, name in enumerate(table.columns)
        for field, suffix in (("value", ""), ("change", " change"), ("p_value", " p"))
        if not suffix or any(getattr(row.cells[number], field) is not None for row in table.rows)
    ]
    content = io.StringIO()
    writer = csv.writer(content)
    writer.writerow(["row", *(heading for _, _, heading in fields)])
    for row in table.rows:
        writer.writerow([row.name, *(getattr(row.cells[n], field) for n, field, _ in fields)])
    return content.getvalue()


def as_latex(table: Table) -> str:
    """It needs no package."""
    header, *rows = (" & ".join(row).translate(_LATEX) + r" \\" for row in table.as_texts())
    caption = f"{table.title.partition(': ')[2] or table.title}. {table.note}".translate(_LATEX)
    lines = [
        r"\begin{table}",
        r"\centering\small",
        rf"\caption{{{caption}}}",
        rf"\begin{{tabular}}{{l{'r' * len(table.columns)}}}",
        *(r"\hline", header, r"\hline", *rows, r"\hline"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def as_text(table: Table) -> str:
    rows = table.as_texts() if table.rows else []
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    ]
    return "\n".join([table.title, *textwrap.wrap(table.note, 100), *lines]) + "\n"
