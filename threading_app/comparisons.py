"""Any network of a collection, scored against any other."""

from functools import cached_property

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
        self._truth, self._output = index_of(reference).atlas, index_of(network).atlas
        self._level = level
        truth, output = self._truth.network, self._output.network
        if reference.kind != NetworkKind.GOLD:
            truth = truth.with_topics()
        self._gold = truth
        self.comparison = compare(truth, output, self._truth.collection.references(), level)
        self.reference_has_incidents = bool(truth.incidents)
        self.reference_has_links = bool(truth.strong_links)
        self.seen_in_training = bool(output.parameters.get(SEEN_IN_TRAINING))

    @cached_property
    def errors(self) -> ErrorReport:
        truth, output = self._truth, self._output
        if self._level == "topic":
            truth = Atlas(truth.collection, self._gold.merged_by_topic())
            output = Atlas(output.collection, output.network.with_topics().merged_by_topic())
        return ErrorReport(find_errors(truth.network, output.network), truth, output)
