"""What weave has learned about storylines, and its file: NumPy arrays in a zip, with no pickles."""

import io
from collections.abc import Sequence
from functools import cache

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from incidentweave.collection import Document
from incidentweave.formats.files import write_bytes
from incidentweave.incidents.weave.model import checksum
from incidentweave.incidents.weave.scorer import Scorer
from incidentweave.text.lexicon import DATA

MODEL_FILE = DATA / "storyline.npz"
_SCORERS = "terms", "pairs"


class Model(Struct, frozen=True):
    days: np.ndarray  # weights
    terms: Scorer
    pairs: Scorer
    sentences: np.ndarray  # weights
    held_out: np.ndarray  # checksums of training articles that other models saw, and this did not


def model_for(articles: Sequence[Document]) -> Model:
    """The one trained on everything, unless that has seen these articles and another has not.

    So whoever scores weave on a public corpus never scores it on its training data.
    """
    sums = [checksum(each) for each in articles]
    return max(shipped_models(), key=lambda model: np.isin(sums, model.held_out).sum())


@cache
def shipped_models() -> list[Model]:
    """The first was trained on every topic."""
    with np.load(MODEL_FILE, allow_pickle=False) as file:
        arrays = dict(file)

    def read(number: int) -> Model:
        terms, pairs = (
            Scorer(*(arrays[f"{number}.{name}.{part}"] for part in Scorer.__struct_fields__))
            for name in _SCORERS
        )
        days, sentences, held_out = (
            arrays[f"{number}.{name}"] for name in ("days", "sentences", "held_out")
        )
        return Model(days, terms, pairs, sentences, held_out)

    return [read(number) for number in range(sum(key.endswith(".days") for key in arrays))]


def write_models(models: Sequence[Model]) -> None:
    arrays: dict[str, np.ndarray] = {}
    for number, model in enumerate(models):
        for name, value in asdict(model).items():
            if name in _SCORERS:
                arrays |= {f"{number}.{name}.{part}": each for part, each in asdict(value).items()}
            else:
                arrays[f"{number}.{name}"] = value
    content = io.BytesIO()
    np.savez_compressed(content, allow_pickle=False, **arrays)
    write_bytes(MODEL_FILE, content.getvalue())
