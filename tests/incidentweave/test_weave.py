import io

import numpy as np
import pytest

from exchange.sample import COLLECTION_FILE
from incidentweave.errors import InputError
from incidentweave.experiments.team_training import train
from incidentweave.formats.collection_json import read_collection
from incidentweave.incidents.systems import SEEN_IN_TRAINING, thread
from incidentweave.incidents.weave.model import encode_model, read_model, shipped_model
from tests.examples import MILL_TOWN, articles, harvest_news
from tests.news_files import zipped


def test_it_leaves_out_what_is_not_violent_and_is_sure_of_each_decision():
    network = thread(MILL_TOWN)
    assert {"b#0", "b#1"} <= set(network.relevant) <= set(MILL_TOWN.gold.relevant)
    assert list(network.label_confidence) == MILL_TOWN.references()
    assert all(0.5 <= each <= 1 for each in network.label_confidence.values())
    assert tuple(network.incident_confidence) == network.relevant


def test_direction_follows_when_it_happened_and_not_when_it_was_reported():
    collection = articles(
        ("2021-05-07", ["Police on Friday arrested Oren Maddock in the Kessel Street shooting."]),
        ("2021-05-08", ["Oren Maddock shot and killed Tilda Voss on Kessel Street on Monday."]),
    )
    network = thread(collection, parameters={"filter_threshold": 0, "detail": 3})
    [link] = network.links
    assert (link.source, link.target, link.type) == ("i2", "i1", "reaction")
    assert "Oren Maddock" in link.reason
    assert link.reason.endswith("Order: by their dates.")


def test_in_a_running_story_each_day_is_other_news():
    days = ["Monday", "Thursday", "Sunday", "Wednesday", "Saturday"]
    text = "Syrian troops shelled rebels in Homs on {}, killing 12 people, activists said."
    dated = [(f"2021-05-{3 + 3 * n:02}", [text.format(day)]) for n, day in enumerate(days)]
    collection = articles(*dated)
    assert [each.date for each in thread(collection).incidents] == [
        document.published for document in collection.documents
    ]


def test_a_report_that_recalls_an_incident_joins_it_and_is_linked_from_it():
    network = thread(read_collection(COLLECTION_FILE), given_relevant=True)
    home = {ref: each.id for each in network.incidents for ref in each.passages}
    ambush, recall, shelling = (home[r] for r in ("herald-0310#0", "wire-0312#1", "wire-0312#0"))
    assert recall == ambush
    [link] = [each for each in network.links if (each.source, each.target) == (ambush, shelling)]
    assert "recalled in 1 report" in link.reason


def test_it_learns_another_subject_and_knows_what_it_was_trained_on():
    lessons, unseen = [harvest_news(seed) for seed in range(3)], harvest_news(9)

    training = train(lessons)

    before, after = next(row.cells for row in training.table.rows if row.name == "Step 1, F1")
    assert before.value < 0.2
    assert after.value > 0.9
    network = thread(unseen, model=training.model)
    assert network.relevant == unseen.gold.relevant
    assert not network.parameters[SEEN_IN_TRAINING]
    assert thread(lessons[0], model=training.model).parameters[SEEN_IN_TRAINING]


def test_an_article_in_two_collections_is_never_scored_by_a_model_that_read_it():
    assert train([harvest_news(0)] * 5).table.rows == []


def _with(name, change):
    arrays = dict(np.load(io.BytesIO(encode_model(shipped_model()))))
    np.savez(content := io.BytesIO(), **arrays | {name: change(arrays[name])})
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"{}", "not a weave-model/1 file"),
        (lambda: encode_model(shipped_model())[:-99], "not a weave-model/1 file"),
        (lambda: _with("format", lambda _: np.array([{}], dtype=object)), "not a weave-model/1"),
        (lambda: zipped({"format.npy": b"\x93NUMPY\1\0\2\0{("}), "not a weave-model/1"),
        (lambda: _with("links.linear", lambda array: array[1:]), "links.linear is damaged"),
        (lambda: _with("filter.weights", lambda array: array * np.nan), "weights is damaged"),
    ],
)
def test_a_bad_model_file_is_refused(tmp_path, content, message):
    (tmp_path / "model.npz").write_bytes(content())
    with pytest.raises(InputError, match=message):
        read_model(tmp_path / "model.npz")
