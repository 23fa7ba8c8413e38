"""The geometry of the results chart: correct answers against similarity."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from calibration.results import PlacedRun, Results

LEFT, RIGHT, TOP, BOTTOM = 52, 700, 24, 324
_TICKS = 0, 0.2, 0.4, 0.6, 0.8, 1


def chart_of(results: Results, runs: Sequence[PlacedRun]) -> dict[str, Any] | None:
    """The curve is drawn only over the similarities that were tested."""
    if not (fit := results.break_even.fit):
        return None
    curve = {x: fit.share_correct(x) for x in np.linspace(*fit.tested, 30).tolist()}
    upper, lower = ([(x, getattr(y, end)) for x, y in curve.items()] for end in ("high", "low"))
    articles, estimate = fit.share_correct(None), results.break_even.estimate
    cells = [(part, cell) for part, row in results.table.items() for cell in row]
    return {
        "frame": {
            "left": LEFT,
            "right": RIGHT,
            "top": TOP,
            "bottom": BOTTOM,
            "width": RIGHT - LEFT,
        },
        "ticks": [(share, _x(share), _y(share)) for share in _TICKS],
        "curve": _points([(x, y.value) for x, y in curve.items()]),
        "band": _points(upper + lower[::-1]),
        "articles": _y(articles.value),
        "articles_band": (_y(articles.high), round(_y(articles.low) - _y(articles.high), 1)),
        "break_even": estimate and [_x(each) for each in estimate],
        "dots": [
            (_x(cell.condition.similarity), _y(cell.correct / cell.questions), part, cell)
            for part, cell in cells
            if cell.correct is not None and cell.condition.similarity is not None
        ],
        "runs": [
            (_x(run.similarity), _y(fit.share_correct(run.similarity).value) if is_on else BOTTOM)
            for run in runs
            for is_on in [fit.tested[0] <= run.similarity <= fit.tested[1]]
        ],
    }


def _x(similarity: float) -> float:
    return round(LEFT + similarity * (RIGHT - LEFT), 1)


def _y(share: float) -> float:
    return round(BOTTOM - share * (BOTTOM - TOP), 1)


def _points(pairs: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{_x(x)},{_y(y)}" for x, y in pairs)
