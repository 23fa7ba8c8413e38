"""What the commands share: a progress bar, and care for the user's files."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from incidentweave.errors import InputError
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


def refuse_to_overwrite(output: Path, inputs: Iterable[Path]) -> None:
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise InputError(f"{output}: this is one of the input files; choose another --out")


def check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: --out must be a folder")
