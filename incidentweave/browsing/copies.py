"""Wire copies: passages that say the same thing in almost the same words."""

from collections.abc import Iterable

from incidentweave.collection import Passage
from incidentweave.text.terms import words

_MIN_SHARED = 0.8
_COMPARED_WITH = 60  # A copy follows its original closely, and this keeps the cost linear.
_MUST_MATCH = frozenset(
    "no not never none one two three four five six seven eight nine ten eleven twelve dozens "  # noqa: SIM905
    "hundreds thousands".split()
)


def fold_copies(passages: Iterable[Passage]) -> list[list[Passage]]:
    """Each passage, followed by its copies. A changed number or a denial is news, and no copy."""
    groups: list[tuple[set[str], list[Passage]]] = []
    for passage in passages:
        own = set(words(passage.text))
        for original, group in groups[-_COMPARED_WITH:]:
            if _is_copy(own, original):
                group.append(passage)
                break
        else:
            groups.append((own, [passage]))
    return [group for _, group in groups]


def _is_copy(one: set[str], other: set[str]) -> bool:
    shared = len(one & other)
    return shared >= _MIN_SHARED * (len(one) + len(other) - shared) and not any(
        word in _MUST_MATCH or word[0].isdigit() for word in one ^ other
    )
