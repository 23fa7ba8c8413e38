"""Scripts (Feng and Allan, section 3.3.2): what usually follows what, and the type of that link."""

from typing import NamedTuple

from incidentweave.network import LinkType
from incidentweave.text.actions import KIND

_ATTACKS = (
    "attack, clash, shooting, bombing, air strike or shelling, assault, riot, violence, abduction"
)
_HARM = "hit, injury, death"
_CRIMES = f"{_ATTACKS}, {_HARM}, theft, fire"
_MISHAPS = "disaster, aftershock, accident, fire"

# Each rule is: the earlier kinds of action, the later kinds, and the type. The first match wins.
_SCRIPTS: dict[str, list[tuple[str, str, LinkType]]] = {
    "violence": [
        ("planning, dispute, protest", _ATTACKS, "background"),
        (_ATTACKS, f"{_HARM}, damage, fire, escape", "consequence"),
        ("hit", "injury, death", "consequence"),
        ("hit, injury", "treatment", "consequence"),
        (f"{_ATTACKS}, {_HARM}", "retaliation, rescue, protest, talks, mourning", "reaction"),
        (f"{_ATTACKS}, {_HARM}", "condemnation", "comment"),
        (_ATTACKS, "planning", "prediction"),
    ],
    "legal case": [
        (f"{_CRIMES}, escape", "investigation, arrest", "reaction"),
        (_CRIMES, "charge, trial, verdict, sentence", "consequence"),
        ("investigation", "arrest, charge", "consequence"),
        ("arrest, charge", "charge, trial", "follow-up"),
        ("charge, trial, verdict", "verdict, sentence", "consequence"),
    ],
    "disaster": [
        (_MISHAPS, "aftershock, damage, injury, death, fire", "consequence"),
        (f"{_MISHAPS}, damage", "rescue, escape, repair, investigation", "reaction"),
    ],
    "change of office": [
        ("protest, charge", "removal", "consequence"),
        ("removal", "appointment", "consequence"),
    ],
}


class Rule(NamedTuple):
    script: str
    type: LinkType


# By the kinds of action, as indices into ACTIONS.
RULES = {
    (KIND[earlier], KIND[later]): Rule(script, link_type)
    for script, rules in reversed(_SCRIPTS.items())
    for sources, targets, link_type in reversed(rules)
    for earlier in sources.split(", ")
    for later in targets.split(", ")
    if earlier != later
}
