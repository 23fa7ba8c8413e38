"""No page or API route makes more queries when there are more rows."""

import re
import sys
from itertools import count, product

from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation import tallies
from annotation.access import unblind
from annotation.adjudication.draft import adjudicate, take_majority
from annotation.adjudication.gold import freeze
from annotation.assignments import assign
from annotation.assisted import start_assisted
from annotation.decisions import decide
from calibration import conditions, studies
from calibration.models import Grade
from exchange.archive.people import create_stand_in
from exchange.imports import start_import
from exchange.previews import start_preview
from incidentweave_site.urls import APPS, urlpatterns
from tests.examples import STUDY_QUESTIONS, collection_bytes, collection_data
from threading_app.models import RunScores
from threading_app.runs import start_run
from threading_app.storylines.references import change_reference, start_reference
from threading_app.storylines.runs import start_storyline
from workspace.invitations import invite
from workspace.models import User
from workspace.projects import create_project
from workspace.tokens import create_token

ROUNDS = 3
TABLE = {"key": "table", "title": "", "note": ""}
# Views that a query turns into others. The rest are opened with none.
QUERIES = {
    "agreement/": ["", "?assisted=true"],
    "disagreements/": ["?step=1", "?step=2", "?step=3"],
    "networks/{network_id}/": ["", "?view=list", "?incident=fire"],
    "article/": ["?id=a"],
    "search/": ["", "?q=mill"],
    "edit/": ["", "?search=mill"],
}


class Filled:
    """Each round adds rows of every kind, both to the things in `ids` and beside them."""

    def __init__(self, owner, finish, rounds):
        self.owner, self.project, self.finish = owner, owner.project, finish
        self.numbers = count()
        self.collection = self.add_collection(copies=rounds)
        self.coders = [owner, self.add_member()]
        self.draft, self.study = (studies.create_study(member=owner, name=n) for n in "ab")
        self.add_round()
        for _ in range(rounds - 1):
            self.coders.append(self.add_member())
            self.add_round()
        studies.set_state(member=owner, study=self.study, state="open")

    def add_member(self):
        user = User.objects.create_user(f"{self.owner.user}-{next(self.numbers)}")
        return self.project.members.create(user=user, role="annotator")

    def add_collection(self, copies=1):
        first, second = documents = collection_data()["documents"]
        documents += [first | {"id": f"copy{n}", "title": f"Copy {n}"} for n in range(copies)]
        entries = [{"date": second["published"][:10], "text": ["Shots."], "passages": ["b#0"]}]
        content = collection_bytes(
            name=f"c{next(self.numbers)}", documents=documents, timelines=[{"entries": entries}]
        )
        job = self.finish(start_import(member=self.owner, files=[ContentFile(content, "a.json")]))
        return self.project.collections.get(pk=job.result["collections"][0]["id"])

    def add_round(self):
        owner, another = self.owner, self.add_collection()
        for collection in (self.collection, another):
            run = self.finish(start_run(member=owner, collection=collection, system="story"))
            self.finish(start_storyline(member=owner, collection=collection, system="random"))
            reference = start_reference(
                member=owner, collection=collection, copy_of=collection.storylines.last()
            )
            change_reference(member=owner, reference=reference, is_finished=True)
            self.annotate(collection)
            for study in (self.draft, self.study):
                self.add_to_study(study, collection, run.result["network"], reference)
        helper = self.add_member()
        given = {"collections": [another.pk], "members": [helper.pk]}
        assign(member=owner, overlap=1, assisted=True, **given)
        start_assisted(member=helper, collection=another, run_id=run.result["network"])
        self.add_the_rest()

    def annotate(self, collection):
        for number, coder in enumerate(self.coders):
            for decision in [
                {"kind": "judge", "passages": ["a#0", "a#2", "b#0"], "answer": "yes"},
                {"kind": "judge", "passage": "b#1", "answer": ["yes", "no"][number % 2]},
                {"kind": "group", "passage": "a#0", "incident": "fire"},
                {"kind": "group", "passage": "b#0", "incident": "shots"},
                {"kind": "group", "passage": "a#2", "incident": ["fire", "shots"][number % 2]},
                {"kind": "link", "source": "fire", "target": "shots", "linked": bool(number % 2)},
                {"kind": "note", "passage": "a#0", "text": f"Note {number}"},
            ]:
                decide(member=coder, collection=collection, **decision)
        unblind(member=self.owner, collection=collection)
        take_majority(member=self.owner, collection=collection)
        change = {"passage": "b#2", "answer": ["yes", "no"][len(self.coders) % 2]}
        adjudicate(member=self.owner, collection=collection, kind="judge", **change)
        freeze(member=self.owner, collection=collection, leave_ties_out=True)

    def add_to_study(self, study, collection, network_id, storyline):
        own = {"member": self.owner}
        part = study.parts.filter(collection=collection).first()
        part = part or studies.add_part(study=study, collection_id=collection.pk, **own)
        question = studies.save_question(part=part, **own, **STUDY_QUESTIONS[0])
        conditions.add_storyline(part=part, storyline_id=storyline.pk, **own)
        shown = conditions.add_network(part=part, network_id=network_id, **own)
        for key in ("graded", "ungraded"):
            person = study.participants.create(secret_hash=f"{study.pk}-{next(self.numbers)}")
            times = dict.fromkeys(["started_at", "deadline", "finished_at"], timezone.now())
            reading = person.readings.create(part=part, condition=shown, **times)
            reading.answers.create(question=question, text=key, key=key)
        Grade.objects.create(question=question, key="graded", is_correct=True)

    def add_the_rest(self):
        owner, project = self.owner, self.project
        self.finish(start_preview(member=owner, files=[ContentFile(b"A mill.", "a.txt")]))
        start_run(member=owner, collection=self.collection)  # It stays in the queue.
        for kind in ("experiment", "storyline-comparison"):
            result = {"tables": [TABLE]}
            project.jobs.create(kind=kind, started_by=owner.user, state="done", result=result)
        project.trained_models.create(name="Model", trained_on=[], report=TABLE, content=b"")
        project.members.create(user=create_stand_in("ana"), role="annotator")
        studies.create_study(member=owner, name="Another")
        invite(member=owner, role="reader")
        create_token(user=owner.user, name="Script")
        elsewhere = create_project(user=owner.user, name="Elsewhere")
        news = elsewhere.project.collections.create(name="c", document_count=0, passage_count=0)
        elsewhere.assignments.create(collection=news)

    def ids(self):
        """For each name in a route, one thing of each kind that it can stand for."""
        collection, part = self.collection, self.study.parts.first()

        def first_of_each_kind(rows):
            return list(dict(rows.order_by("-id").values_list("kind", "id")).values())

        return {
            "project_id": [self.project.pk],
            "collection_id": [collection.pk],
            "document_id": [collection.entries.first().document_id],
            "network_id": first_of_each_kind(collection.networks.exclude(kind="draft")),
            "storyline_id": first_of_each_kind(collection.storylines),
            "job_id": first_of_each_kind(self.project.jobs),
            "model_id": [self.project.trained_models.first().pk],
            "study_id": [self.draft.pk, self.study.pk],
            "part_id": [part.pk],
            "question_id": [part.questions.first().pk],
            "condition_id": first_of_each_kind(part.conditions),
            "number": [1, 2, 3],
            "file_name": ["tables.tex"],
        }


def readable_routes():
    """All but those that take a secret, or that name a row only to change it."""
    for _, route, *_ in extract_views_from_urlpatterns(urlpatterns):
        route = re.sub(r"<\w+:(\w+)>", r"{\1}", route)
        if not re.search(r"\^|schema|{secret}|{(token|member|invitation|assignment)_id}", route):
            yield route


def forget_everything():
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in APPS:
            for value in vars(module).values():
                if type(value).__name__ == "_lru_cache_wrapper" and value.__module__ == name:
                    value.cache_clear()
    tallies._recent.clear()
    RunScores.objects.all().delete()


def count_queries(filled, client):
    counts, ids = {}, filled.ids()
    for route in readable_routes():
        names = re.findall(r"{(\w+)}", route)
        queries = next((x for end, x in QUERIES.items() if route.endswith(end)), [""])
        for number, (query, *values) in enumerate(product(queries, *map(ids.get, names))):
            path = f"/{route.format(**dict(zip(names, values, strict=True)))}{query}"
            with transaction.atomic():
                forget_everything()
                with CaptureQueriesContext(connection) as made:
                    status = client.get(path).status_code
                transaction.set_rollback(True)
            counts[route, number] = status, len(made)
    return counts


def test_no_query_count_grows_with_the_rows(owner, outsider, finish, visit):
    few, many = (
        count_queries(Filled(member, finish, rounds), visit(member))
        for member, rounds in [(owner, 1), (outsider, ROUNDS)]
    )
    assert {key: (few[key], many[key]) for key in few if many[key][1] > few[key][1]} == {}
    assert [status for status, _ in few.values()] == [status for status, _ in many.values()]
    opened = {route for (route, _), (status, _) in many.items() if status in (200, 302, 405)}
    assert opened == set(readable_routes())
