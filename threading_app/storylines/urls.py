from django.urls import path

from threading_app.storylines import api
from threading_app.storylines.views import comparison, editor, listing, timeline

urlpatterns = [
    path("collections/<int:collection_id>/storylines/", listing.storylines, name="storylines"),
    path("collections/<int:collection_id>/references/", editor.new_reference, name="new_reference"),
    path("storylines/<int:storyline_id>/", timeline.storyline, name="storyline"),
    path("storylines/<int:storyline_id>/beside/", timeline.beside, name="storyline_beside"),
    path("storylines/<int:storyline_id>/offline/", timeline.offline_file, name="storyline_offline"),
    path("storylines/<int:storyline_id>/edit/", editor.edit_reference, name="edit_reference"),
    path("storylines/<int:storyline_id>/copy/", editor.copy_storyline, name="copy_storyline"),
    path(
        "storylines/<int:storyline_id>/delete/", listing.delete_storyline, name="delete_storyline"
    ),
    path(
        "projects/<int:project_id>/storyline-comparisons/",
        comparison.storyline_comparisons,
        name="storyline_comparisons",
    ),
    path(
        "storyline-comparisons/<int:job_id>/",
        comparison.storyline_comparison,
        name="storyline_comparison",
    ),
    path("api/storyline-systems/", api.Systems.as_view()),
    path("api/collections/<int:collection_id>/storylines/", api.Storylines.as_view()),
    path("api/collections/<int:collection_id>/references/", api.References.as_view()),
    path("api/storylines/<int:storyline_id>/", api.OneStoryline.as_view()),
    path(
        "api/storylines/<int:storyline_id>/file/",
        api.StorylineFile.as_view(),
        name="storyline_file",
    ),
    path("api/storylines/<int:storyline_id>/lines/", api.Lines.as_view(), name="storyline_lines"),
    path("api/storylines/<int:storyline_id>/scores/", api.Scores.as_view()),
    path("api/projects/<int:project_id>/storyline-comparisons/", api.Comparisons.as_view()),
]
