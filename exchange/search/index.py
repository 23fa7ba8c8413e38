"""Put articles in the full-text index. Deleting one takes it out again."""

from collections import defaultdict

from django.db.models import Count, QuerySet

from exchange.models import SearchText
from exchange.search import engine
from incidentweave.progress import Progress
from incidentweave.text.queries import searchable
from workspace.bulk import batched_by_rows, insert_values, short_write
from workspace.models import Document, Passage

_COLUMNS = "document_id", "title", "body", *engine.INDEX_COLUMNS


def index_documents(documents: QuerySet[Document], progress: Progress) -> None:
    missing = documents.filter(search_text=None).annotate(size=Count("passages")).order_by("id")
    rows = list(missing.values_list("id", "title", "size"))
    done = 0
    for some in batched_by_rows(rows, lambda row: 1 + row[2]):
        titles = {pk: title for pk, title, _ in some}
        progress(done / len(rows), "Indexing articles")
        texts = defaultdict(list)
        passages = Passage.objects.filter(document_id__in=titles)
        for pk, text in passages.values_list("document_id", "text"):
            texts[pk].append(text)
        batch = [_row(pk, title, texts[pk]) for pk, title in titles.items()]
        with short_write():
            # Another job may have indexed or removed some meanwhile.
            chosen = Document.objects.filter(pk__in=titles)
            list(chosen.select_for_update(no_key=True).order_by("id").values_list("id"))
            ids = set(chosen.filter(search_text=None).values_list("id", flat=True))
            insert_values(SearchText, _COLUMNS, [row for row in batch if row[0] in ids])
        done += len(titles)


def _row(pk: int, title: str, passages: list[str]) -> tuple[object, ...]:
    title, body = searchable(title), searchable("\n".join(passages))
    return pk, title, body, *engine.index_values(title, body)
