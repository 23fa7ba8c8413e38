"""Put articles in the full-text index. Deleting one takes it out again."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Count, QuerySet

from exchange.models import SearchText
from incidentweave.progress import Progress
from incidentweave.text.queries import searchable
from workspace.batches import BATCH_SIZE
from workspace.bulk import insert_values, short_write
from workspace.models import Document, Passage

_COLUMNS = "document_id", "title", "body"
_BATCH_PASSAGES = BATCH_SIZE // 2  # Indexing a passage takes longer than storing it.


def index_documents(documents: QuerySet[Document], progress: Progress) -> None:
    missing = documents.filter(search_text=None).annotate(size=Count("passages")).order_by("id")
    rows = list(missing.values_list("id", "title", "size"))
    done = 0
    for titles in _batches(rows):
        progress(done / len(rows), "Indexing articles")
        texts = defaultdict(list)
        passages = Passage.objects.filter(document_id__in=titles)
        for pk, text in passages.values_list("document_id", "text"):
            texts[pk].append(text)
        batch = [
            (pk, searchable(title), searchable("\n".join(texts[pk])))
            for pk, title in titles.items()
        ]
        with short_write():
            # Another job may have indexed or removed some meanwhile.
            left = Document.objects.filter(pk__in=titles, search_text=None)
            ids = set(left.values_list("id", flat=True))
            insert_values(SearchText, _COLUMNS, [row for row in batch if row[0] in ids])
        done += len(titles)


def _batches(rows: list[tuple[int, str, int]]) -> Iterator[dict[int, str]]:
    titles, size = {}, 0
    for pk, title, passages in rows:
        titles[pk] = title
        if (size := size + 1 + passages) >= _BATCH_PASSAGES:
            yield titles
            titles, size = {}, 0
    if titles:
        yield titles
