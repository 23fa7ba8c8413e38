"""Any network of a collection, scored against any other."""

from functools import cached_property, lru_cache

from annotation.models import Network, NetworkKind
from incidentweave.browsing.atlas import Atlas
from incidentweave.errors import InputError
from incidentweave.incidents.systems import SEEN_IN_TRAINING
from incidentweave.measures.comparison import compare
from incidentweave.measures.errors import find_errors
from incidentweave.measures.network_scores import Level
from threading_app.reader.errors import ErrorReport
from threading_app.reader.indexes import index_of


class ComparisonReport:
    def __init__(self, *, reference: Network, network: Network, level: Level) -> None:
        if reference.collection_id != network.collection_id:
            raise InputError("the two networks are about different collections")
        truth, output = index_of(reference).atlas, index_of(network).atlas
        self._scored = _scored(truth, output, level, reference.kind == NetworkKind.GOLD)
        self.comparison = self._scored.comparison
        self.reference_has_incidents = bool(truth.network.incidents)
        self.reference_has_links = any(link.is_strong for link in truth.network.links or ())
        self.seen_in_training = bool(output.network.parameters.get(SEEN_IN_TRAINING))

    @property
    def errors(self) -> ErrorReport:
        return self._scored.errors


class _Scored:
    def __init__(self, truth: Atlas, output: Atlas, level: Level, is_gold: bool) -> None:
        self._truth, self._output, self._level = truth, output, level
        self._gold = truth.network if is_gold else truth.network.with_topics()
        self.comparison = compare(self._gold, output.network, truth.collection.references(), level)

    @cached_property
    def errors(self) -> ErrorReport:
        truth, output = self._truth, self._output
        if self._level == "topic":
            truth = Atlas(truth.collection, self._gold.merged_by_topic())
            output = Atlas(output.collection, output.network.with_topics().merged_by_topic())
        return ErrorReport(find_errors(truth.network, output.network), truth, output)


# For turning the pages of errors. A network that has changed has another atlas.
_scored = lru_cache(2)(_Scored)
