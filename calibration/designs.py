"""A whole study from one description, for the API and the sample."""

from collections.abc import Mapping, Sequence
from typing import Any

from calibration import conditions, studies
from calibration.models import Study
from workspace.models import Member


def build_study(
    *, member: Member, collections: Sequence[Mapping[str, Any]], **settings: Any
) -> Study:
    """Degrading is slow, so this holds no transaction, and takes the study away if it fails."""
    study = studies.create_study(member=member, **settings)
    try:
        for design in collections:
            part = studies.add_part(member=member, study=study, collection_id=design["collection"])
            for question in design.get("questions", ()):
                studies.save_question(member=member, part=part, **question)
            if targets := design.get("similarities"):
                conditions.add_degraded(member=member, part=part, targets=targets)
            for network_id in design.get("networks", ()):
                conditions.add_network(member=member, part=part, network_id=network_id)
            for storyline_id in design.get("storylines", ()):
                conditions.add_storyline(member=member, part=part, storyline_id=storyline_id)
    except Exception:
        study.delete()
        raise
    return study
