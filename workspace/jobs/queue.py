from django.conf import settings
from huey import SqliteHuey

from workspace.jobs.runner import run_job

huey = SqliteHuey("incidentweave", filename=str(settings.JOB_QUEUE_FILE), results=False, timeout=20)

# Calling this sends a job's id to the workers. Sending one twice is harmless.
enqueue = huey.task()(run_job)
