"""The near-duplicates in a collection."""

from collections import defaultdict

from incidentweave.text.near_copies import find_near_copies
from workspace.collections import entries_by_date, load_collection
from workspace.models import Collection, Entry


def near_duplicate_groups(collection: Collection) -> list[list[Entry]]:
    """Each group is an article, followed by its later copies."""
    entries = list(entries_by_date(collection))
    passages = {each.id: each.passages for each in load_collection(collection).documents}
    firsts: dict[int, int] = {}
    groups = defaultdict(list)
    for copy, original in find_near_copies(passages[each.key] for each in entries).items():
        firsts[copy] = firsts.get(original, original)
        groups[firsts[copy]].append(entries[copy])
    return [[entries[first], *copies] for first, copies in sorted(groups.items())]
