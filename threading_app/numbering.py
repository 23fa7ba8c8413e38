from workspace.models import Job, JobState


def number_of(job: Job) -> int:
    """For a name such as "Run 3", while the job publishes. Its collection or project counts them.

    Counting jobs, and not what they made, keeps the number of a deleted one from coming back.
    """
    owner = job.collection or job.project
    return owner.jobs.filter(kind=job.kind, state=JobState.DONE).count()
