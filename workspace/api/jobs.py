"""Routes for jobs."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from workspace.access import jobs_of, open_job, open_project
from workspace.api.base import Route
from workspace.api.serializers import JobSerializer
from workspace.jobs.services import cancel_job


class Jobs(Route):
    serializer_class = JobSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """List a project's jobs, newest first."""
        return self.show_page(jobs_of(open_project(self.user, project_id)))


class OneJob(Route):
    serializer_class = JobSerializer

    def get(self, request: Request, job_id: int) -> Response:
        """Get a job's progress, and its result or error once it has ended."""
        _, job = open_job(self.user, job_id)
        return self.show(job)


class CancelJob(Route):
    serializer_class = JobSerializer

    @extend_schema(request=None)
    def post(self, request: Request, job_id: int) -> Response:
        """Cancel a job. Nothing that it wrote is kept."""
        member, job = open_job(self.user, job_id)
        cancel_job(member=member, job=job)
        return self.show(job)
