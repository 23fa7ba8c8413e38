"""What makes a sentence suit a day, beyond the words in it."""

import numpy as np

from incidentweave.matrices import dot_with_own, membership
from incidentweave.storylines.weave.calendar import LEAD, Calendar, Features, as_rows
from incidentweave.storylines.weave.word_features import Pairs
from incidentweave.text.weights import to_unit_length

_MANNERS = {
    "reports": "said says say told according",
    "looks ahead": "will would could may might expected should if",
    "has pronouns": "he she they his her their it",
    "is perfect": "has have",
    "looks back": "had since",
    "is present": "is are",
    "is past": "was were",
    "denies": "not no t but",
    "sets in order": "after when",
}


def sentence_features(calendar: Calendar, pairs: Pairs) -> np.ndarray:
    """A row for each candidate."""
    return as_rows(_form(calendar) | _dating(calendar) | _likeness(calendar) | _phrases(pairs))


def _form(calendar: Calendar) -> Features:
    corpus, sentence = calendar.corpus, calendar.sentence
    terms = corpus.counts.sum(axis=1)[sentence]
    texts = [corpus.texts[each] for each in sentence.tolist()]
    manners = {name: corpus.tokens_among(words.split()) for name, words in _MANNERS.items()}
    return {k: corpus.count_in_sentences(v)[sentence].clip(max=2) for k, v in manners.items()} | {
        "terms": terms / 20,
        "log terms": np.log1p(terms),
        "share of terms": terms / np.maximum(corpus.tokens.lengths[sentence], 1),
        "position": np.log1p(corpus.position[sentence]),
        "first": corpus.position[sentence] == 0,
        "query terms": calendar.query_terms[sentence].clip(max=2),
        "quotes": np.array(['"' in text or "“" in text for text in texts]),
        "commas": np.log1p([text.count(",") for text in texts]),
    }


def _dating(calendar: Calendar) -> Features:
    corpus, sentence, mentions = calendar.corpus, calendar.sentence, calendar.mentions
    lag = corpus.day[sentence] - calendar.days[calendar.day_number]
    names_it = calendar.mention >= 0
    article = corpus.article[sentence]
    size = len(calendar.article_length)
    written_out = np.bincount(corpus.article[mentions.sentence], mentions.is_written_out, size)
    all_named = np.bincount(mentions.sentence, minlength=len(corpus))[sentence]
    return {
        "names the day": names_it,
        "writes it out": calendar.of_candidates(mentions.is_written_out),
        "in a chronology": calendar.of_candidates(mentions.is_label),
        "names it in passing": calendar.of_candidates(mentions.is_aside),
        "names other days": (all_named - names_it).clip(max=2),
        "that day": lag == 0,
        "next day": lag == 1,
        "next day, unsaid": (lag == 1) & ~names_it,
        "lag": np.log1p(lag),
        "dates in its article": (written_out / (calendar.article_length + 3))[article],
        "length of its article": np.log1p(calendar.article_length)[article],
        "query in its article": calendar.query_share[article],
        "query atop its article": calendar.opens_with_query[article],
        "rivals": np.log1p(np.diff(calendar.starts))[calendar.day_number],
    }


def _likeness(calendar: Calendar) -> Features:
    corpus, vectors = calendar.corpus, calendar.corpus.vectors
    own, article = vectors[calendar.sentence], corpus.article[calendar.sentence]
    articles = to_unit_length(membership(corpus.article, len(corpus.articles)) @ vectors)
    pools = {f"leads {later}": calendar.published(later, LEAD) for later in (-1, 0, 1)}
    pools["mentions"] = calendar.naming(calendar.lag >= 0)
    pools["later mentions"] = calendar.naming(calendar.lag > 1)
    return {
        f"like {name}": dot_with_own(own, to_unit_length(pool @ vectors), calendar.day_number)
        for name, pool in pools.items()
    } | {
        "like its article": dot_with_own(own, articles, article),
        "on theme": own @ calendar.theme,
        "its article on theme": (articles @ calendar.theme)[article],
    }


def _phrases(pairs: Pairs) -> Features:
    """How many other reports put it in the same words: a cheap measure of an incident's size."""
    others = pairs.uses - 1
    values = {
        "shared that day": np.log1p(others),
        "share shared that day": np.sqrt(others / pairs.candidates_that_day),
        "shared at all": np.log(pairs.in_all),
    }
    sizes = np.maximum(np.diff(pairs.of_candidates.indptr), 1)
    return {name: pairs.of_candidates @ each / sizes for name, each in values.items()}
