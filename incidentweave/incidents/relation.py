"""Relation-oriented story threading in two steps (Feng and Allan, section 3.3.2).

Articles are clustered as in `story`. Two incidents are then linked if a rule of some script joins
their main actions, and take its type. With no rule, they need to be more alike, and the link is a
follow-up. The paper only outlines this system, so the scripts and both tests are ours.

Cost: as `story`.
"""

import numpy as np
from msgspec.structs import replace

from incidentweave.incidents import story
from incidentweave.incidents.draft import DraftLink, Task
from incidentweave.incidents.parameters import BaselineParameters, RelationParameters
from incidentweave.incidents.scripts import RULES
from incidentweave.matrices import Labels, membership
from incidentweave.progress import Progress
from incidentweave.text.actions import ACTIONS, actions_in
from incidentweave.text.terms import words

NO_ACTION = -1


class Threader(story.Threader):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.actions = np.zeros((self.vectors.shape[0], len(ACTIONS)))
        first_rows = np.searchsorted(self.unit_of, self.unit_of)
        for row, passage in enumerate(self.passages):
            # News leads with what is new, so each action counts less than the one before.
            for order, (_, kind) in enumerate(actions_in(words(passage.text)), 1):
                self.actions[self.unit_of[row], kind] += 1 / order / (1 + row - first_rows[row])

    def main_actions(self, labels: Labels) -> list[int]:
        totals = membership(labels) @ self.actions
        return np.where(totals.any(axis=1), totals.argmax(axis=1), NO_ACTION).tolist()

    def links(
        self, labels: Labels, parameters: BaselineParameters, progress: Progress
    ) -> list[DraftLink]:
        assert isinstance(parameters, RelationParameters)
        kinds = self.main_actions(labels)
        lowest = min(parameters.link_threshold, parameters.rule_threshold)
        typed = []
        for link in super().links(labels, replace(parameters, link_threshold=lowest), progress):
            earlier, later = kinds[link.source], kinds[link.target]
            if (earlier, later) in RULES and link.confidence > parameters.rule_threshold:
                typed.append(by_rule(link, earlier, later))
            elif link.confidence > parameters.link_threshold:
                typed.append(as_follow_up(link))
        return typed


def by_rule(link: DraftLink, earlier: int, later: int) -> DraftLink:
    rule = RULES[earlier, later]
    steps = f"{ACTIONS[earlier].name}, then {ACTIONS[later].name}"
    return link._replace(type=rule.type, reason=f"The {rule.script} script has {steps}.")


def as_follow_up(link: DraftLink) -> DraftLink:
    return link._replace(type="follow-up", reason="They are alike, and one was reported first.")
