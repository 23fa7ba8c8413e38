from django.urls import path

from exchange import api, views

urlpatterns = [
    path("set-up/<slug:secret>/", views.set_up, name="set_up"),
    path("sample/", views.add_sample, name="add_sample"),
    path("projects/<int:project_id>/import/", views.upload, name="upload"),
    path("api/projects/<int:project_id>/imports/", api.Imports.as_view()),
    path(
        "api/collections/<int:collection_id>/file/",
        api.CollectionFile.as_view(),
        name="collection_file",
    ),
    path("api/networks/<int:network_id>/file/", api.NetworkFile.as_view(), name="network_file"),
]
