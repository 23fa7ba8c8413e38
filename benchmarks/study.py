"""Degrading on ESC, the break-even's interval on simulated studies, and a crowd at once."""

from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
from scipy.special import expit, logit

from benchmarks import Figures, study_load
from benchmarks.corpora import collections_in
from incidentweave.measures.break_even import Reading, break_even
from incidentweave.measures.network_scores import score
from incidentweave.studies.degrading import TOLERANCE, degrade
from incidentweave.studies.design import Cell, next_cell

STUDIES, PARTICIPANTS, COLLECTIONS, QUESTIONS = 500, 60, 3, 10
SIMILARITIES = None, 0.15, 0.3, 0.5, 0.8
DROP_OUT = 0.1  # the chance of leaving after each reading


def measure(data: Path) -> Figures:
    return _degrading(data) | _coverage() | study_load.measure(data)


def _degrading(data: Path) -> Figures:
    landed, reported = [], []
    for collection in collections_in(data, "threading/esc/*"):
        for target in (percent / 100 for percent in range(15, 100, 5)):
            degraded = degrade(collection, target)
            similarity = score(collection.require_gold(), degraded.network).sq_sim or 0
            landed.append(abs(similarity - target) <= TOLERANCE)
            reported.append(degraded.is_on_target)
    return {
        "noise_tries": len(landed),
        "noise_share_on_target": sum(landed) / len(landed),
        "noise_misreported": sum(one != other for one, other in zip(landed, reported, strict=True)),
    }


def _coverage() -> Figures:
    covered, widths = 0, []
    for seed in range(STUDIES):
        truth, readings = simulated_study(seed)
        if estimate := break_even(readings).estimate:
            covered += estimate.low <= truth <= estimate.high
            widths.append(estimate.high - estimate.low)
    return {
        "break_even_ci_coverage": covered / STUDIES,
        "break_even_ci_median_width": median(widths),
        "break_even_share_with_no_interval": 1 - len(widths) / STUDIES,
    }


def simulated_study(seed: int) -> tuple[float, list[Reading]]:
    """Its true break-even, and readings by people who differ in skill and from day to day."""
    random, lots = np.random.default_rng(seed), Random(seed)
    truth, slope = random.uniform(0.25, 0.5), random.uniform(2, 4)
    ease = logit(0.35) + random.normal(0, 0.4, (COLLECTIONS, 1))
    ease = ease + random.normal(0, 0.7, (COLLECTIONS, QUESTIONS))
    pairs = [(part, str(n)) for part in range(COLLECTIONS) for n in range(len(SIMILARITIES))]
    cells = [Cell(number, *pair) for number, pair in enumerate(pairs)]
    readers: Counter[int] = Counter()
    readings = []
    for participant in range(PARTICIPANTS):
        skill = random.normal(0, 0.7)
        own: list[Cell] = []
        while cell := next_cell(cells, readers, own, lots):
            part, condition = divmod(cell.id, len(SIMILARITIES))
            similarity = SIMILARITIES[condition]
            gain = 0 if similarity is None else slope * (similarity - truth)
            chances = expit(ease[part] + skill + gain + random.normal(0, 0.3))
            correct = int((random.random(QUESTIONS) < chances).sum())
            readings.append(Reading(participant, part, similarity, correct, QUESTIONS))
            readers[cell.id] += 1
            own.append(cell)
            if random.random() < DROP_OUT:
                break
    return truth, readings
