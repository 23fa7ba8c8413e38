"""What makes a day matter: its mentions, the coverage around it, and what recalls it."""

import numpy as np

from incidentweave.matrices import membership
from incidentweave.storylines.weave.calendar import Calendar, Features, as_rows
from incidentweave.text.terms import word_set
from incidentweave.text.weights import to_unit_length

# What happened, where it is the kind of thing that starts or ends a chapter.
_TURNING_POINTS = word_set(
    """
    announce announces announced sworn inaugurated inauguration elected resign resigns resigned
    resignation quit quits stepped retire retires retirement appointed named nominated ousted sacked
    fired dismissed wins won victory defeated defeat signed signs ratified approved voted declared
    declares launched launches unveiled unveils arrested charged indicted convicted guilty acquitted
    cleared sentenced jailed released freed ruled overturned banned stripped died dies dead killed
    assassinated assassination survived born birth married marries wedding engaged engagement
    diagnosed surgery hospital awarded became becomes first began begins
    """
)
_SUBJECT_WITHIN = 7  # tokens from the start of a sentence


def day_features(calendar: Calendar) -> np.ndarray:
    """A row for each day, centred, since a day is only ever compared with those of its story."""
    corpus, tokens = calendar.corpus, calendar.corpus.tokens
    offsets = np.arange(len(tokens.word_ids)) - tokens.starts[corpus.sentence_of_token]
    is_subject = corpus.is_query_term[tokens.stem_ids] & (offsets < _SUBJECT_WITHIN)
    has_subject = corpus.count_in_sentences(is_subject) > 0
    is_turning = corpus.count_in_sentences(corpus.tokens_among(_TURNING_POINTS)) > 0
    counts = _mentions(calendar, has_subject, is_turning)
    counts |= _coverage(calendar, has_subject, is_turning) | _echoes(calendar)
    rows = as_rows({name: np.log1p(each) for name, each in counts.items()} | _setting(calendar))
    return rows - rows.mean(axis=0)


def _around(
    calendar: Calendar,
    days: np.ndarray,
    first: int = 0,
    last: int = 0,
    weights: np.ndarray | None = None,
) -> np.ndarray:
    """How many of `days` fall, on average, on each day from `first` to `last` days later."""
    order = days.argsort()
    totals = np.append(0, np.cumsum(np.ones(len(days)) if weights is None else weights[order]))
    start, stop = np.searchsorted(days[order], [calendar.days + first, calendar.days + last + 1])
    return (totals[stop] - totals[start]) / (last - first + 1)


def _mentions(calendar: Calendar, has_subject: np.ndarray, is_turning: np.ndarray) -> Features:
    corpus, mentions, lag = calendar.corpus, calendar.mentions, calendar.lag
    article = corpus.article[mentions.sentence]
    is_past, is_late = lag >= 0, lag > 1
    at_top = is_past & (corpus.position[mentions.sentence] < 2)
    has_query = calendar.query_terms[mentions.sentence] > 0
    has_subject, is_turning = has_subject[mentions.sentence], is_turning[mentions.sentence]

    def once_each(which: np.ndarray, by: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.divmod(np.unique((mentions.day[which] << 32) + by[which]), 1 << 32)

    kinds = {
        "in all": is_past,
        "ahead": lag < 0,
        "that day": lag == 0,
        "next day": lag == 1,
        "that week": is_late & (lag < 7),
        "that month": (lag >= 7) & (lag < 30),
        "long after": lag >= 30,
        "written out": is_past & mentions.is_written_out,
        "written out later": is_late & mentions.is_written_out,
        "in a chronology": mentions.is_label,
        "at the top": at_top,
        "with the query": is_past & has_query,
        "with the query at the top": at_top & has_query,
        "with the query later": is_late & has_query,
        "with the subject": is_past & has_subject,
        "with the subject at the top": at_top & has_subject,
        "as a turning point": is_past & has_query & is_turning,
        "as a turning point at the top": at_top & has_query & is_turning,
        "as a turning point later": is_late & is_turning,
    }
    days = {name: once_each(which, article)[0] for name, which in kinds.items()}
    source = np.unique([each.source for each in corpus.articles], return_inverse=True)[1]
    days["by sources"] = once_each(is_past, source[article])[0]
    days["on days"] = once_each(is_past, corpus.day[mentions.sentence])[0]
    days["in sentences"] = mentions.day[is_past]
    found = {f"mentioned {name}": _around(calendar, each) for name, each in days.items()}
    named, by = once_each(is_past, article)
    found["mentioned on subject"] = _around(calendar, named, weights=3 * calendar.query_share[by])
    for window in (-1, -1), (1, 1), (-3, 3), (-7, -1), (1, 7), (-15, 15):
        found[f"mentions of {window}"] = _around(calendar, named, *window)
    return found


def _coverage(calendar: Calendar, has_subject: np.ndarray, is_turning: np.ndarray) -> Features:
    corpus = calendar.corpus
    is_first = corpus.position == 0
    published, article = corpus.day[is_first], corpus.article[is_first]
    found = {}
    for window in (-1, -1), (0, 0), (1, 1), (2, 2), (-7, -1), (2, 8):
        found[f"articles {window}"] = _around(calendar, published, *window)
        on_query = published[calendar.opens_with_query[article]]
        found[f"articles on the query {window}"] = _around(calendar, on_query, *window)
    for window in (-30, -1), (2, 30):
        found[f"articles {window}"] = 3 * _around(calendar, published, *window)
    has_query = calendar.query_terms > 0
    kinds = {
        "with the query": has_query,
        "that open with the subject": has_subject & is_first,
        "of turning points": has_query & is_turning,
        "of turning points at the top": has_query & is_turning & (corpus.position < 2),
    }
    for later in 0, 1:
        for name, which in kinds.items():
            found[f"sentences {name} {later}"] = _around(calendar, corpus.day[which], later, later)
        shares = 3 * calendar.query_share[article]
        found[f"articles on subject {later}"] = _around(calendar, published, later, later, shares)
    return found


def _echoes(calendar: Calendar) -> Features:
    """A sentence that recalls "last March" or "2008" votes for the likest day in that period."""
    vectors, size = calendar.corpus.vectors, len(calendar.days)
    of_days = to_unit_length(membership(calendar.day_number, size) @ vectors[calendar.sentence])
    found = {name: np.zeros(size) for name in ("echoes", "echoes of years", "faint echoes")}
    for period, sentences in calendar.mentions.recalled.items():
        ends = period.start.toordinal(), period.end.toordinal() + 1
        start, stop = np.searchsorted(calendar.days, ends)
        if start < stop:
            likeness = (vectors[sentences] @ of_days[start:stop].T).toarray()
            votes = found["echoes of years" if period.days > 31 else "echoes"]
            np.add.at(votes, start + likeness.argmax(axis=1), 5 * likeness.max(axis=1))
            found["faint echoes"][start:stop] += len(sentences) / (stop - start)
    return found


def _setting(calendar: Calendar) -> Features:
    """How near a day's news is to the story's theme, and where the day lies in week and story."""
    pools = {f"tops {later}": calendar.published(later, 3) for later in (-1, 0, 1)}
    pools["mentions"] = calendar.naming(calendar.lag >= 0)
    on_theme = 5 * calendar.corpus.vectors @ calendar.theme
    days, (first, last) = calendar.days, calendar.corpus.days[[0, -1]]
    weekday = (days - 1) % 7
    return {
        f"theme of {k}": pool @ on_theme / (pool.sum(axis=1) + 1) for k, pool in pools.items()
    } | {
        "weekend": weekday >= 5,
        "sunday": weekday == 6,
        "edge: share of the story": np.clip((days - first) / (last - first + 1), 0, 1),
        "edge: first": days <= first,
        "edge: last": days == last,
        "edge: near the start": 1 / (1 + np.arange(len(days))),
        "edge: near the end": 1 / (1 + last - days),
    }
