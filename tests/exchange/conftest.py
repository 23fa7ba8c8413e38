import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from workspace.models import Job


@pytest.fixture
def send(owner, visit, finish):
    """Post a file to the route `imports` or `previews`, and return the finished job."""

    def post(route, name, content, **fields):
        content = content.encode() if isinstance(content, str) else content
        body = {"files": SimpleUploadedFile(name, content), **fields}
        started = visit(owner).post(f"/api/projects/{owner.project_id}/{route}/", body)
        return finish(Job.objects.get(pk=started.json()["id"]))

    return post
