import pytest
from django.core.files.base import ContentFile
from django.test import Client
from hypothesis import settings

from exchange.imports import start_import
from tests.examples import collection_bytes
from tools.live_site import LiveSite
from workspace.jobs.runner import run_job
from workspace.models import User
from workspace.projects import create_project

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def owner(db):
    return create_project(user=User.objects.create_user("owner"), name="Mills")


@pytest.fixture
def add_member(owner):
    def add(role, username=None):
        user = User.objects.create_user(username or role)
        return owner.project.members.create(user=user, role=role)

    return add


@pytest.fixture
def annotator(add_member):
    return add_member("annotator")


@pytest.fixture
def outsider(db):
    return create_project(user=User.objects.create_user("outsider"), name="Elsewhere")


@pytest.fixture
def visit():
    """A client that is signed in as this member."""

    def signed_in(member):
        client = Client()
        client.force_login(member.user)
        client.post_json = lambda path, body: client.post(path, body, "application/json")
        return client

    return signed_in


@pytest.fixture
def finish():
    """Do a job here and now, as the worker would."""

    def run(job):
        run_job(job.pk)
        job.refresh_from_db()
        return job

    return run


@pytest.fixture
def import_files(owner, finish):
    def run(*contents):
        files = [ContentFile(each, f"file-{n}.json") for n, each in enumerate(contents, 1)]
        return finish(start_import(member=owner, files=files))

    return run


@pytest.fixture
def collection(owner, import_files):
    import_files(collection_bytes())
    return owner.project.collections.get()


@pytest.fixture
def site(tmp_path):
    with LiveSite(tmp_path / "site") as running:
        yield running


@pytest.fixture(autouse=True)
def patient_deletion(monkeypatch):
    """However slow the machine, a test sees a deletion finished."""
    monkeypatch.setattr("workspace.removal._WAIT_SECONDS", 600)
