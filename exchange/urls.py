from django.urls import include, path

from exchange.api import archive as archive_api
from exchange.api import exports as exports_api
from exchange.api import imports as imports_api
from exchange.api import search as search_api
from exchange.views import archive, exports, imports, sample, search

api = [
    path("projects/<int:project_id>/imports/", imports_api.Imports.as_view()),
    path("projects/<int:project_id>/previews/", imports_api.Previews.as_view()),
    path("jobs/<int:job_id>/import/", imports_api.PreviewedImport.as_view()),
    path("projects/<int:project_id>/search/", search_api.Hits.as_view()),
    path("projects/<int:project_id>/selections/", search_api.Selections.as_view()),
    path("collections/<int:collection_id>/near-duplicates/", search_api.NearDuplicates.as_view()),
    path(
        "collections/<int:collection_id>/file/",
        exports_api.CollectionFile.as_view(),
        name="collection_file",
    ),
    path("networks/<int:network_id>/file/", exports_api.NetworkFile.as_view(), name="network_file"),
    path(
        "collections/<int:collection_id>/export/",
        exports_api.CollectionExport.as_view(),
        name="collection_export",
    ),
    path(
        "networks/<int:network_id>/export/",
        exports_api.NetworkExport.as_view(),
        name="network_export",
    ),
    path("projects/<int:project_id>/archive/", archive_api.Archive.as_view()),
    path("projects/<int:project_id>/hand-over/", archive_api.HandOver.as_view()),
    path(
        "storylines/<int:storyline_id>/export/",
        exports_api.StorylineExport.as_view(),
        name="storyline_export",
    ),
    path("collections/<int:collection_id>/additions/", imports_api.Additions.as_view()),
    path("archives/", archive_api.Restorations.as_view()),
]

urlpatterns = [
    path("set-up/<slug:secret>/", sample.set_up, name="set_up"),
    path("sample/", sample.add_sample, name="add_sample"),
    path("projects/<int:project_id>/import/", imports.upload, name="upload"),
    path("jobs/<int:job_id>/import/", imports.after_preview, name="after_preview"),
    path("projects/<int:project_id>/search/", search.search, name="search_articles"),
    path(
        "collections/<int:collection_id>/near-duplicates/",
        search.near_duplicates,
        name="near_duplicates",
    ),
    path("collections/<int:collection_id>/export/", exports.downloads, name="downloads"),
    path("projects/<int:project_id>/archive/", archive.archive, name="archive"),
    path("projects/<int:project_id>/hand-over/", archive.hand_over, name="hand_over"),
    path("projects/restore/", archive.restore, name="restore"),
    path("api/", include(api)),
]
