import io
import json
import re
import zipfile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import JSONField

from exchange.archive import tables
from exchange.archive.people import hand_over, stand_ins
from exchange.search.hits import Search, find
from tests.exchange.busy_project import SECRET, fill
from tests.news_files import zipped
from workspace.jobs.kinds import KINDS
from workspace.models import Collection, Job, Project, User
from workspace.projects import delete_project

FIRST_ID = 7_000_000


@pytest.fixture
def busy(db, request):
    """A project with a row in every table, and ids that no other number could be taken for."""
    with connection.cursor() as cursor:
        for number, table in enumerate([User, *tables.project_tables()]):
            start = FIRST_ID + 10_000 * number
            name = table._meta.db_table
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, start])
            else:
                cursor.execute(f"ALTER TABLE {name} ALTER id RESTART WITH {start + 1}")
    return fill(request.getfixturevalue)


@pytest.fixture
def archive_of(visit):
    return lambda member: (
        visit(member).post(f"/api/projects/{member.project_id}/archive/").getvalue()
    )


@pytest.fixture
def restore(visit, finish):
    def run(member, content):
        started = visit(member).post(
            "/api/archives/", {"file": SimpleUploadedFile("a.zip", content)}
        )
        return finish(Job.objects.get(pk=started.json()["id"]))

    return run


def text_in(archive):
    package = zipfile.ZipFile(io.BytesIO(archive))
    return "".join(package.read(name).decode() for name in package.namelist())


def contents(project):
    """Every row as text, with each id, wherever it stands, replaced by its place in the project."""
    rows, places = {}, {}
    for table in tables.project_tables():
        own = tables.rows_in(project, table).order_by("pk")
        own = own.exclude(kind="restore") if table is Job else own
        people = [f.attname for f, target in tables.references(table).items() if target is User]
        names = [f.attname for f in tables.columns(table) if not tables.is_secret(f)]
        names = [name for name in names if name not in people]
        names += [f"{name.removesuffix('_id')}__username" for name in people]
        rows[table._meta.label] = list(own.values(*names))
        places |= {str(row.pk): f"{table.__name__} {n}" for n, row in enumerate(own)}
    return {
        label: re.sub(r"(?<![\d.])7\d{6}\b", lambda m: places.get(m[0], "gone"), repr(own)).replace(
            " (archived)", ""
        )
        for label, own in rows.items()
    }


def test_every_model_json_field_and_kind_of_job_is_accounted_for():
    assert all(tables.path_to_project(table) for table in tables.project_tables())
    json_fields = {
        str(field)
        for table in tables.project_tables()
        for field in tables.columns(table)
        if isinstance(field, JSONField) and table is not Job
    }
    assert json_fields <= set(tables.IDS_IN_JSON)
    assert set(KINDS) - {"removal"} <= set(tables.IDS_IN_JOBS)
    for paths in (*tables.IDS_IN_JSON.values(), *tables.IDS_IN_JOBS.values()):
        assert all(
            apps.get_model(label) in (User, *tables.project_tables()) for label in paths.values()
        )


def test_a_project_arrives_whole_with_every_id_renumbered(busy, archive_of, restore, visit):
    archive = archive_of(busy)
    assert SECRET not in text_in(archive)
    job = restore(busy, archive)
    assert job.project.name == "Mills (restored)"  # so that nobody deletes the wrong one
    Project.objects.update(name="Mills")
    before, after = contents(busy.project), contents(job.project)
    assert "[]" not in before.values()
    assert set(busy.project.jobs.values_list("kind", flat=True)) == set(KINDS) - {
        "removal",
        "restore",
    }
    for label in before:
        assert after[label] == before[label], label
    assert Project.objects.count() == 2
    assert len(find(job.project, Search(q="mill"))) == len(find(busy.project, Search(q="mill"))) > 0
    for each in (*job.project.jobs.all(), *job.project.collections.all()):
        assert visit(busy).get(each.get_absolute_url()).status_code == 200


def test_it_holds_no_secret_and_counts_as_opening_others_work(
    owner, annotator, collection, visit, archive_of
):
    owner.user.set_password("harbour lanterns")
    owner.user.save()
    visit(owner).post_json("/api/tokens/", {"name": "script"})
    visit(owner).post_json(f"/api/projects/{owner.project_id}/invitations/", {"role": "reader"})
    decision = {"key": "1", "kind": "judge", "passage": "a#0", "answer": "yes"}
    visit(annotator).post_json(f"/api/collections/{collection.pk}/decisions/", decision)
    text = text_in(archive_of(owner))
    secrets = [each.get().secret_hash for each in (owner.user.tokens, owner.project.invitations)]
    assert not any(secret in text for secret in [owner.user.password, *secrets])
    assert collection.unblindings.get().user == owner.user


def test_a_namesake_gets_nothing_until_the_work_is_handed_over(
    owner, annotator, outsider, collection, visit, archive_of, restore
):
    decision = {"key": "1", "kind": "judge", "passage": "a#0", "answer": "yes"}
    visit(annotator).post_json(f"/api/collections/{collection.pk}/decisions/", decision)
    project = restore(outsider, archive_of(owner)).project
    assert project.members.get(role="owner").user == outsider.user
    assert visit(annotator).get(project.get_absolute_url()).status_code == 404

    lead = project.members.get(user=outsider.user)
    heir = project.members.create(user=annotator.user, role="annotator")
    hand_over(member=lead, stand_in_id=stand_ins(lead).get(role="annotator").pk, heir_id=heir.pk)
    assert project.collections.get().networks.get(kind="person").author == annotator.user


def test_what_a_job_is_still_writing_stays_out(owner, collection, archive_of, restore):
    Collection.objects.update(
        staged_by=owner.project.jobs.create(kind="import", started_by=owner.user)
    )
    project = restore(owner, archive_of(owner)).project
    assert (project.collections.count(), project.documents.count(), project.jobs.count()) == (
        0,
        0,
        2,
    )


@pytest.mark.parametrize(
    "damage",
    [lambda rows: rows[:-9], lambda rows: b"", lambda rows: re.sub(rb"\d+,", b"99999,", rows)],
)
def test_a_damaged_archive_leaves_nothing(
    owner, annotator, collection, archive_of, restore, damage
):
    package = zipfile.ZipFile(io.BytesIO(archive_of(owner)))
    files = {name: package.read(name) for name in package.namelist()}
    files["tables/annotation.Judgement.jsonl"] = damage(files["tables/annotation.Judgement.jsonl"])
    assert "damaged, in its table annotation.Judgement" in restore(owner, zipped(files)).error
    assert (Collection.objects.count(), User.objects.count()) == (1, 2)


def test_other_files_and_newer_archives_are_refused_at_once(owner, visit, archive_of):
    manifest = json.loads(zipfile.ZipFile(io.BytesIO(archive_of(owner))).read("manifest.json"))
    manifest["tables"]["workspace.Project"]["columns"].append("colour")
    newer = zipped({"manifest.json": json.dumps(manifest)})
    for content, cause in (b"text", "not a project archive"), (newer, "upgrade this installation"):
        file = SimpleUploadedFile("a.zip", content)
        assert cause in visit(owner).post("/projects/restore/", {"file": file}).text
    assert Project.objects.count() == 1


def test_no_worker_takes_up_a_job_that_an_archive_says_is_waiting(
    owner, collection, archive_of, restore
):
    package = zipfile.ZipFile(io.BytesIO(archive_of(owner)))
    members = {name: package.read(name) for name in package.namelist()}
    jobs = "tables/workspace.Job.jsonl"
    members[jobs] = members[jobs].replace(b'"done"', b'"queued"').replace(b"true", b"false")
    loaded = restore(owner, zipped(members)).project.jobs.get(kind="import")
    assert (loaded.state, loaded.is_tidy) == ("cancelled", True)


def test_an_archive_that_could_not_be_restored_is_not_offered(owner, visit, monkeypatch):
    monkeypatch.setattr("exchange.archive.manifest.MAX_BYTES", 100)
    reply = visit(owner).post(f"/api/projects/{owner.project_id}/archive/")
    assert reply.status_code == 400 and "too large to restore" in reply.text


def test_deleting_a_project_leaves_no_row_of_it(busy, outsider):
    delete_project(member=busy)
    left = {each.__name__: each._base_manager.count() for each in tables.project_tables()}
    assert {name: count for name, count in left.items() if count} == {"Project": 1, "Member": 1}
