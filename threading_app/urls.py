from django.urls import include, path

from threading_app import api
from threading_app.views import comparison, network, overview

urlpatterns = [
    path("collections/<int:collection_id>/", overview.overview, name="collection"),
    path("collections/<int:collection_id>/compare/", comparison.comparison, name="comparison"),
    path("networks/<int:network_id>/", network.network, name="network"),
    path("networks/<int:network_id>/delete/", overview.delete_run, name="delete_run"),
    path("api/systems/", api.Systems.as_view()),
    path("api/collections/<int:collection_id>/runs/", api.Runs.as_view()),
    path("api/networks/<int:network_id>/", api.OneNetwork.as_view()),
    path("api/networks/<int:network_id>/scores/", api.NetworkScores.as_view()),
    path("", include("threading_app.storylines.urls")),
]
