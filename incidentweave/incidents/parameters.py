"""Each system's parameters, as plain data that the site can show without loading the system.

The defaults of the paper's systems are the ones that `./run bench threading` tunes.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

ClassifierName = Literal["boostexter", "svm", "maxent"]
_Share = Annotated[float, Meta(ge=0, le=1)]


def _about(description: str, *tried: float) -> Meta:
    """`tried` are the values that hill-climbing chooses from."""
    return Meta(description=description, extra={"tried": tried})


_TO_MERGE = 0.02, 0.04, 0.06, 0.08, 0.1, 0.12, 0.16, 0.2, 0.25, 0.3, 0.4
_TO_LINK = 0, 0.01, 0.02, 0.04, 0.06, 0.1, 0.15
_OF_NAMES = 0, 0.01, 0.03, 0.06, 0.1, 0.2

_Cluster = Annotated[
    _Share, _about("Groups merge while they are more alike than this.", *_TO_MERGE)
]
_Link = Annotated[
    _Share, _about("Incidents are linked when they are more alike than this.", *_TO_LINK)
]
_Filter = Annotated[
    _Share, _about("A passage is on subject when it scores above this.", 0.1, 0.3, 0.5, 0.7, 0.9)
]
_LinksIn = Annotated[
    int, Meta(ge=0, le=100, description="The most links that may lead to one incident.")
]
_WeakLinks = Annotated[
    int, Meta(ge=0, le=5, description="The most weak links from a topic to earlier topics.")
]


class Parameters(Struct, frozen=True, forbid_unknown_fields=True):
    """Each system also has `weak_links`."""


class WeaveParameters(Parameters, frozen=True):
    filter_threshold: _Filter = 0.5
    topic_threshold: Annotated[
        _Share,
        _about("Reports share a topic when that is likelier than this.", 0.2, 0.3, 0.4, 0.5, 0.7),
    ] = 0.5
    detail: Annotated[
        float,
        Meta(ge=0, le=3),
        _about(
            "Above 1 gives more and smaller incidents, and below 1 fewer.", 0.6, 0.8, 1, 1.3, 1.7
        ),
    ] = 1.0
    links_per_incident: Annotated[
        int, Meta(ge=0, le=20, description="The most links from an incident to larger ones.")
    ] = 3
    weak_links: _WeakLinks = 1


class BaselineParameters(Parameters, frozen=True):
    cluster_threshold: _Cluster = 0.1
    link_threshold: _Link = 0.0
    max_links_in: _LinksIn = 20
    weak_links: _WeakLinks = 0


class StoryParameters(BaselineParameters, frozen=True):
    cluster_threshold: _Cluster = 0.12
    weak_links: _WeakLinks = 1


class RelationParameters(StoryParameters, frozen=True):
    rule_threshold: Annotated[
        _Share, _about("How alike incidents must be when a script's rule joins them.", *_TO_LINK)
    ] = 0.0


class GlobalParameters(StoryParameters, frozen=True):
    cluster_threshold: _Cluster = 0.16
    link_weight: Annotated[
        _Share, _about("What links count for, beside grouping.", 0.05, 0.1, 0.2, 0.4)
    ] = 0.2
    rule_bonus: Annotated[
        _Share, _about("How much more a link gains when a script's rule fits it.", 0.2, 0.5, 1)
    ] = 0.5


class ThreeStageParameters(Parameters, frozen=True):
    classifier: Annotated[ClassifierName, Meta(description="What does step 1.")] = "boostexter"
    filter_threshold: _Filter = 0.3
    cluster_terms: Annotated[
        _Share, _about("To merge: the least similarity of terms, times the time match.", *_TO_MERGE)
    ] = 0.02
    cluster_names: Annotated[
        _Share, _about("To merge: the least similarity of main characters.", *_OF_NAMES)
    ] = 0.06
    cluster_places: Annotated[
        _Share, _about("To merge: the least similarity of places.", *_OF_NAMES)
    ] = 0.2
    link_terms: Annotated[
        _Share, _about("To link: the least similarity of terms, times the time match.", *_TO_LINK)
    ] = 0.0
    link_names: Annotated[
        _Share, _about("To link: the least similarity of main characters.", *_OF_NAMES)
    ] = 0.06
    link_places: Annotated[
        _Share, _about("To link: the least similarity of places.", *_OF_NAMES)
    ] = 0.0
    max_links_in: _LinksIn = 20
    weak_links: _WeakLinks = 1
