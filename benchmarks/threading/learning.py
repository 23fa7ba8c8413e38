"""A learning curve: weave is trained on more and more of a corpus whose subject is not violence."""

from pathlib import Path

from benchmarks import Figures
from benchmarks.corpora import collections_in
from incidentweave.experiments.team_training import Tally
from incidentweave.incidents.weave.lessons import Lesson
from incidentweave.incidents.weave.model import shipped_model
from incidentweave.incidents.weave.training import adapt

HELD_OUT_EVERY = 3
COLLECTIONS_TRAINED_ON = 0, 1, 2, 4, 8, 12


def measure(data: Path) -> Figures:
    collections = list(collections_in(data, "threading/india-police/*"))
    held_out = collections[::HELD_OUT_EVERY]
    shipped = shipped_model()
    lessons = [Lesson(each, shipped.setting) for each in collections if each not in held_out]
    figures: Figures = {}
    for count in COLLECTIONS_TRAINED_ON:
        model = adapt(shipped, lessons[:count]) if count else shipped
        tally = Tally()
        for collection in held_out:
            tally.add(collection, model)
        judged = sum(int(each.answers().weights.sum()) for each in lessons[:count])
        figures[f"police_f1_after_{judged}_passages"] = tally.figures()["f1"]
    return figures
