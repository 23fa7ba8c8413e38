"""Routes for storylines, references and comparisons of storyline systems."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from incidentweave.errors import InputError
from incidentweave.formats.storyline_json import encode_storyline
from incidentweave.storylines.systems import SYSTEMS
from threading_app.downloads import download
from threading_app.storylines import comparisons, references, runs, serializers
from threading_app.storylines.access import (
    open_storyline,
    others_than,
    require_author,
    visible_storylines,
)
from threading_app.storylines.serializers import StorylineSerializer
from threading_app.storylines.storage import load_storyline
from workspace.access import open_collection, open_project
from workspace.api.base import Route
from workspace.api.serializers import JobSerializer


class Systems(Route):
    serializer_class = serializers.StorylineSystemSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """List the storyline systems and their parameters."""
        return self.show_page(list(SYSTEMS.values()))


class Storylines(Route):
    serializer_class = StorylineSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, collection_id: int) -> Response:
        """List the storylines and references that you may see."""
        return self.show_page(visible_storylines(*open_collection(self.user, collection_id)))

    @extend_schema(request=serializers.StorylineRunSerializer, responses={202: JobSerializer})
    def post(self, request: Request, collection_id: int) -> Response:
        """Start a system. When the job is done, `result.storyline` is the id of the storyline."""
        member, collection = open_collection(self.user, collection_id)
        options = self.read(serializers.StorylineRunSerializer)
        job = runs.start_storyline(member=member, collection=collection, **options)
        return self.show_started(job)


class References(Route):
    serializer_class = StorylineSerializer

    @extend_schema(request=serializers.NewReferenceSerializer, responses={201: serializer_class})
    def post(self, request: Request, collection_id: int) -> Response:
        """Start a reference of your own. It is private until `is_finished` is set."""
        member, collection = open_collection(self.user, collection_id)
        options = self.read(serializers.NewReferenceSerializer)
        if "copy_of" in options:
            visible = visible_storylines(member, collection)
            options["copy_of"] = get_object_or_404(visible, pk=options["copy_of"])
        reference = references.start_reference(member=member, collection=collection, **options)
        return self.show(reference, 201)


class OneStoryline(Route):
    serializer_class = StorylineSerializer

    def get(self, request: Request, storyline_id: int) -> Response:
        """Get a storyline's name, kind and length."""
        return self.show(open_storyline(self.user, storyline_id)[1])

    def patch(self, request: Request, storyline_id: int) -> Response:
        """Rename your reference, or mark it as finished or not."""
        member, reference = open_storyline(self.user, storyline_id)
        references.change_reference(member=member, reference=reference, **self.read(partial=True))
        return self.show(reference)

    def delete(self, request: Request, storyline_id: int) -> Response:
        """Delete a storyline."""
        member, storyline = open_storyline(self.user, storyline_id)
        runs.delete_storyline(member=member, storyline=storyline)
        return Response(status=204)


class StorylineFile(Route):
    @extend_schema(parameters=[serializers.LengthQuerySerializer], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, storyline_id: int) -> HttpResponse:
        """Download a storyline/1 file."""
        _, storyline = open_storyline(self.user, storyline_id)
        length = self.query(serializers.LengthQuerySerializer, whole=True)
        content = encode_storyline(load_storyline(storyline, **length))
        return download(content, f"{storyline.collection} {storyline}", ".json")


class Lines(Route):
    serializer_class = serializers.LineSerializer
    pagination_class = None

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, storyline_id: int) -> Response:
        """List the lines of your reference."""
        member, reference = open_storyline(self.user, storyline_id)
        require_author(member, reference)
        return Response(self.get_serializer(references.lines_of(reference), many=True).data)

    @extend_schema(request=serializers.LineEditSerializer, responses=StorylineSerializer)
    def post(self, request: Request, storyline_id: int) -> Response:
        """Add, replace or remove one line of your reference."""
        member, reference = open_storyline(self.user, storyline_id)
        edit = self.read(serializers.LineEditSerializer)
        key, line = edit.pop("key"), None if edit.pop("remove") else references.Line(**edit)
        edited = references.edit_line(
            member=member, reference=reference, key=key, id=edit["id"], line=line
        )
        return Response(StorylineSerializer(edited).data)


class Scores(Route):
    serializer_class = serializers.StorylineScoreSerializer
    pagination_class = None

    @extend_schema(
        parameters=[serializers.ReferenceQuerySerializer], responses=serializer_class(many=True)
    )
    def get(self, request: Request, storyline_id: int) -> Response:
        """Score a storyline against another."""
        member, storyline = open_storyline(self.user, storyline_id)
        query = self.query(serializers.ReferenceQuerySerializer, whole=True)
        if "reference" in query:
            visible = visible_storylines(member, storyline.collection)
            reference = get_object_or_404(visible, pk=query["reference"])
        elif others := others_than(member, storyline):
            reference = others[0]
        else:
            raise InputError("there is no other storyline to score this one against")
        return Response(comparisons.score_against(storyline, reference))


class Comparisons(Route):
    @extend_schema(
        request=serializers.StorylineComparisonSerializer, responses={202: JobSerializer}
    )
    def post(self, request: Request, project_id: int) -> Response:
        """Compare systems. When the job is done, `result.tables` holds the tables."""
        member = open_project(self.user, project_id)
        options = self.read(serializers.StorylineComparisonSerializer)
        return self.show_started(comparisons.start_comparison(member=member, **options))
