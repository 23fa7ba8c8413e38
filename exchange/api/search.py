"""Routes for search, and for collections made from it."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from exchange.search import hits
from exchange.search.copies import near_duplicate_groups
from exchange.search.selections import collect_hits, collect_picked
from exchange.serializers import SearchSerializer, SelectionSerializer, as_search
from workspace.access import open_collection, open_project
from workspace.api.base import Route
from workspace.api.serializers import CollectionSerializer


class HitSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="document.pk")
    title = serializers.CharField(source="document.title")
    published = serializers.DateField(source="document.published_on", allow_null=True)
    source = serializers.CharField(source="document.source")  # type: ignore[assignment]
    collection = serializers.IntegerField(source="collection_id", help_text="One that holds it.")
    snippet = serializers.SerializerMethodField()
    matches = serializers.SerializerMethodField()
    near_duplicate_of = serializers.IntegerField(source="near_duplicate_of.pk", allow_null=True)

    def get_snippet(self, hit: hits.Hit) -> str:
        return "".join(text for text, _ in hit.snippet)

    def get_matches(self, hit: hits.Hit) -> list[str]:
        return [text for text, is_match in hit.snippet if is_match]


class CopiesSerializer(serializers.Serializer):
    documents = serializers.ListField(child=serializers.CharField(), help_text="Earliest first.")


class Hits(Route):
    serializer_class = HitSerializer

    @extend_schema(parameters=[SearchSerializer], responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """Search a project's articles."""
        project = open_project(self.user, project_id).project
        search = as_search(self.query(SearchSerializer))
        return self.show_page(hits.find(project, search), lambda ids: hits.describe(ids, search))


class Selections(Route):
    serializer_class = CollectionSerializer

    @extend_schema(request=SelectionSerializer, responses={201: CollectionSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Make a collection from the hits of a search, or from chosen articles."""
        member = open_project(self.user, project_id)
        data = self.read(SelectionSerializer)
        search, name = as_search(data), data.get("name", "")
        if "documents" in data:
            made = collect_picked(member=member, name=name, query=search.q, ids=data["documents"])
        else:
            made = collect_hits(member=member, name=name, search=search, top=data["top"])
        return self.show(made, 201)


class NearDuplicates(Route):
    serializer_class = CopiesSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, collection_id: int) -> Response:
        """List the groups of articles that are nearly the same."""
        groups = near_duplicate_groups(open_collection(self.user, collection_id)[1])
        return self.show_page([{"documents": [each.key for each in group]} for group in groups])
