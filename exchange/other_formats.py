"""Downloads for other programs. Each holds only what the member may see."""

from collections.abc import Sequence

from django.http import HttpResponse

from annotation.access import visible_networks
from annotation.articles import articles_of, references_of
from annotation.loading import load_networks
from annotation.models import Network
from annotation.networks import load_network
from exchange.imports import free_name
from incidentweave import network as library
from incidentweave.formats import network_sheets
from incidentweave.formats.cytoscape_json import encode_cytoscape
from incidentweave.formats.graphml import encode_graphml
from incidentweave.formats.sheets import encode_csv, encode_xlsx
from incidentweave.formats.storyline_markdown import encode_markdown
from incidentweave.formats.timelinejs import encode_timelinejs
from incidentweave.storyline import Storyline
from threading_app.downloads import download
from workspace.models import Collection, Member

# The value of `as` in a route, and its label on a page.
_TABLE_FORMATS = {"xlsx": "Excel"} | {
    f"{table}.csv": f"{table.title()} CSV" for table in network_sheets.TABLES
}
NETWORK_FORMATS = {"graphml": "GraphML", "cytoscape": "Cytoscape"} | _TABLE_FORMATS
COLLECTION_FORMATS = _TABLE_FORMATS | {"articles.csv": "Articles CSV"}
STORYLINE_FORMATS = {"timelinejs": "TimelineJS", "markdown": "Markdown"}
_GRAPHS = {"graphml": (encode_graphml, ".graphml"), "cytoscape": (encode_cytoscape, ".cyjs")}


def export_network(network: Network, kind: str) -> HttpResponse:
    name = f"{network.collection} {network}"
    if kind not in _GRAPHS:
        return _tables(network.collection, [network], kind, name)
    encode, suffix = _GRAPHS[kind]
    passages = network_sheets.passages_of(articles_of(network.collection))
    return download(encode(load_network(network), passages), name, suffix)


def export_collection(member: Member, collection: Collection, kind: str) -> HttpResponse:
    if kind == "articles.csv":
        sheet = network_sheets.article_sheet(articles_of(collection))
        return download(encode_csv(sheet), f"{collection} articles", ".csv")
    return _tables(collection, list(visible_networks(member, collection)), kind, collection.name)


def export_storyline(storyline: Storyline, collection: Collection, kind: str) -> HttpResponse:
    title = f"{collection}: {storyline.name}" if storyline.name else collection.name
    if kind == "timelinejs":
        return download(encode_timelinejs(storyline, title), f"{title} timelinejs", ".json")
    return download(encode_markdown(storyline, title, articles_of(collection)), title, ".md")


def _tables(
    collection: Collection, stored: Sequence[Network], kind: str, name: str
) -> HttpResponse:
    passages = network_sheets.passages_of(articles_of(collection))
    networks: dict[str, library.Network] = {}
    loaded = load_networks(stored, {collection.pk: references_of(collection)})
    for each, network in zip(stored, loaded, strict=True):
        networks[free_name(each.name, set(networks))] = network
    if kind != "xlsx":
        table = kind.removesuffix(".csv")
        sheet = network_sheets.network_sheet(table, networks, passages)
        return download(encode_csv(sheet), f"{name} {table}", ".csv")
    sheets = {t: network_sheets.network_sheet(t, networks, passages) for t in network_sheets.TABLES}
    return download(encode_xlsx(sheets), name, ".xlsx")
