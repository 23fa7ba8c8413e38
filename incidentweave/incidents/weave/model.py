"""Everything that weave has learned, and its file: NumPy arrays in a zip, with no pickles."""

import io
import zipfile
import zlib
from functools import cache
from pathlib import Path

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, fields

from incidentweave.collection import Collection, Document
from incidentweave.errors import InputError, located_in
from incidentweave.formats import files
from incidentweave.incidents.weave.passage_filter import PassageFilter, Setting
from incidentweave.incidents.weave.scorer import Scorer
from incidentweave.text.lexicon import DATA

FORMAT = "weave-model/1"
MODEL_FILE = DATA / "weave.npz"


class Seen(Struct, frozen=True):
    """Checksums of the articles that a model was trained on, so that it is not scored on them."""

    articles: np.ndarray

    def includes(self, collection: Collection) -> bool:
        sums = [checksum(each) for each in collection.documents if any(each.passages)]
        return bool(np.isin(sums, self.articles).any())


def checksum(document: Document) -> int:
    return zlib.crc32("\n".join(document.passages).encode(errors="replace"))


class Model(Struct, frozen=True):
    setting: Setting
    filter: PassageFilter
    topics: Scorer
    incidents: Scorer
    links: Scorer
    direction: Scorer
    seen: Seen


@cache
def shipped_model() -> Model:
    return decode_model(MODEL_FILE.read_bytes())


def read_model(path: str | Path) -> Model:
    with located_in(path):
        model = decode_model(files.unpack(files.read_bytes(Path(path))))
        _check_shapes(model)
    return model


def write_model(model: Model, path: str | Path) -> None:
    files.write_bytes(Path(path), encode_model(model))


def encode_model(model: Model) -> bytes:
    arrays = {
        f"{part}.{name}": array.astype(np.float32 if array.dtype.kind == "f" else np.uint32)
        for part, values in asdict(model).items()
        for name, array in asdict(values).items()
    }
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, format=FORMAT, **arrays)
    return content.getvalue()


def decode_model(content: bytes) -> Model:
    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(content)).filelist) > (
            files.MAX_BYTES
        ):
            raise InputError(f"unpacked, {files.TOO_LARGE}")
        arrays = np.load(io.BytesIO(content), allow_pickle=False)
        if str(arrays["format"]) != FORMAT:
            raise ValueError
        parts = {
            part.name: part.type(
                *(np.asarray(arrays[f"{part.name}.{each.name}"]) for each in fields(part.type))
            )
            for part in fields(Model)
        }
    except InputError:
        raise
    except Exception:  # NumPy lets through whatever zipfile and its parser of headers raise.
        raise InputError(f"it is not a {FORMAT} file; `train` makes one") from None
    return Model(**parts)


def _check_shapes(model: Model) -> None:
    """Training changes the filter's cues and the values of the rest, but no other shape."""
    for name, part in asdict(model).items():
        for field, array in asdict(part).items():
            expected = getattr(getattr(shipped_model(), name), field)
            shape = expected.shape
            if name in ("filter", "seen") and field != "bias":
                shape = (max(1, np.size(next(iter(asdict(part).values())))), *shape[1:])
            if (array.shape, array.dtype) != (shape, expected.dtype) or not np.isfinite(
                array
            ).all():
                raise InputError(f"its array {name}.{field} is damaged")
