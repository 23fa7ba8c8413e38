"""What the commands share: a progress bar, tables of results, and care for the user's files."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from incidentweave.errors import InputError
from incidentweave.experiments.tables import Table
from incidentweave.formats.files import write_bytes
from incidentweave.formats.table_files import as_text, table_files
from incidentweave.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Drawn on standard error, and only when that is a terminal."""
    layout = "{desc}{percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1, disable=None, leave=False, bar_format=layout) as bar:

        def report(share: float, stage: str) -> None:
            bar.set_description(stage, refresh=False)
            bar.update(share - bar.n)

        yield report


def show_tables(tables: Sequence[Table], folder: Path | None) -> None:
    print("\n".join(map(as_text, tables)), end="")
    if folder:
        for name, content in table_files(tables).items():
            write_bytes(folder / name, content.encode())


def refuse_to_overwrite(output: Path, inputs: Iterable[Path]) -> None:
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise InputError(f"{output}: this is one of the input files; choose another --out")


def check_folder(folder: Path | None) -> None:
    if folder and folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: --out must be a folder")
