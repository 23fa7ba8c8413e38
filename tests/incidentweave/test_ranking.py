import numpy as np

from incidentweave.collection import Collection, Document
from incidentweave.ranking.marked import read_marked
from incidentweave.ranking.neighbours import pulls
from incidentweave.ranking.pair_queue import pair_queue

ARTICLES = {
    "a": ("Gunmen shot Ilse Varga in Dunmora on Monday.", "Police arrested the gunmen in Dunmora."),
    "b": ("A bomb wrecked the ferry at Tolmek.", "Divers searched the wrecked ferry at Tolmek."),
    "c": ("Ilse Varga was shot by gunmen in Dunmora, her family said.",),
}


def reading_of(articles):
    documents = tuple(Document(id=key, passages=texts) for key, texts in articles.items())
    collection = Collection(name="made-up", documents=documents)
    return read_marked(collection, set(collection.references()))


def test_a_passage_is_pulled_most_by_the_earlier_report_of_its_incident():
    (earlier, later), logits = pulls(reading_of(ARTICLES))
    assert earlier[later == 4][logits[later == 4].argmax()] == 0


def test_every_pair_is_queued_once_and_those_of_one_story_come_first():
    first, second = pair_queue(reading_of(ARTICLES), np.array([0, 1, 2, 3, 0]))
    pairs = list(zip(first.tolist(), second.tolist(), strict=True))
    assert set(pairs[:2]) == {(0, 1), (2, 3)}
    assert len(set(pairs)) == len(pairs) == 6


def test_passages_with_no_words_can_be_ranked():
    assert len(pulls(reading_of({"a": ("…",)}))[1]) == 0
    reading = reading_of({"a": ("", "—"), "b": ("火事",)})
    assert np.isfinite(pulls(reading)[1]).all()
    assert len(pair_queue(reading, np.arange(3))[0]) == 3
