from django.urls import include, path

from threading_app.api import experiments as experiments_api
from threading_app.api import networks as api
from threading_app.views import comparison, experiments, network, overview, results

urlpatterns = [
    path("collections/<int:collection_id>/", overview.overview, name="collection"),
    path("collections/<int:collection_id>/compare/", comparison.comparison, name="comparison"),
    path("networks/<int:network_id>/", network.network, name="network"),
    path("networks/<int:network_id>/article/", network.article, name="network_article"),
    path("networks/<int:network_id>/suggestions/", network.suggestions, name="network_suggestions"),
    path("networks/<int:network_id>/graph.svg", network.picture, name="network_picture"),
    path("networks/<int:network_id>/offline.html", network.offline, name="network_page"),
    path("networks/<int:network_id>/delete/", overview.delete_run, name="delete_run"),
    path("projects/<int:project_id>/experiments/", experiments.experiments, name="experiments"),
    path("projects/<int:project_id>/results/", results.results, name="results"),
    path("experiments/<int:job_id>/", experiments.experiment, name="experiment"),
    path("projects/<int:project_id>/training/", experiments.models, name="training"),
    path("models/<int:model_id>/delete/", experiments.delete_model, name="delete_model"),
    path("api/projects/<int:project_id>/experiments/", experiments_api.Experiments.as_view()),
    path(
        "api/jobs/<int:job_id>/tables/<str:file_name>",
        experiments_api.TableFile.as_view(),
        name="table_file",
    ),
    path("api/projects/<int:project_id>/models/", experiments_api.Models.as_view()),
    path("api/models/<int:model_id>/", experiments_api.OneModel.as_view()),
    path("api/models/<int:model_id>/file/", experiments_api.ModelFile.as_view(), name="model_file"),
    path("api/systems/", api.Systems.as_view()),
    path("api/collections/<int:collection_id>/runs/", api.Runs.as_view()),
    path("api/networks/<int:network_id>/", api.OneNetwork.as_view()),
    path("api/networks/<int:network_id>/incidents/", api.Incidents.as_view()),
    path("api/networks/<int:network_id>/scores/", api.NetworkScores.as_view()),
    path("", include("threading_app.storylines.urls")),
]
