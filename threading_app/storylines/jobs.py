from workspace.jobs.kinds import JobKind

STORYLINE_JOBS: list[JobKind] = []
