"""The kinds of job. Each app registers its own when it is ready."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from incidentweave.progress import Progress
from workspace.models import Job
from workspace.roles import Right

# Makes a job's work visible, and returns its result. It runs in the transaction that ends the job.
Publish = Callable[[], dict[str, Any]]


@dataclass(frozen=True)
class JobKind:
    name: str
    right: Right  # needed to start or cancel one
    work: Callable[[Job, Progress], Publish]  # writes only hidden rows
    result_template: str
    # Runs before and after `work`, and removes what is still hidden.
    tidy: Callable[[Job], None] = lambda job: None
    warm_up: Callable[[], None] = lambda: None  # runs once, when a worker starts
    # Idle workers run `work` too, so it must write only through a SharedSpread.
    is_shared: bool = False


KINDS: dict[str, JobKind] = {}


def register(kind: JobKind) -> None:
    KINDS[kind.name] = kind
