from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from calibration.designs import build_study
from calibration.models import Reading
from calibration.studies import set_state
from tests.examples import STUDY_QUESTIONS, collection_bytes


@pytest.fixture
def draft(owner, import_files):
    """Two collections, each with the articles, the gold, and the gold degraded."""
    import_files(collection_bytes(), collection_bytes(name="twin"))
    parts = [
        {
            "collection": each.pk,
            "questions": STUDY_QUESTIONS,
            "similarities": [0.5],
            "networks": [each.networks.get().pk],
        }
        for each in owner.project.collections.all()
    ]
    return build_study(member=owner, name="Mills", collections=parts)


@pytest.fixture
def study(owner, draft):
    set_state(member=owner, study=draft, state="open")
    return draft


class Person:
    """Someone with no account, who has agreed and practised."""

    def __init__(self, study, query=""):
        self.client = Client(enforce_csrf_checks=True)
        self.url = self.client.post(study.link + query).url
        self.client.post(self.url, {"practice": "forty-one"})

    def look(self):
        page = self.client.get(self.url)
        self.reading = page.context.get("reading")
        return page.text

    def start(self):
        self.look()
        self.client.post(self.url, {"start": self.reading.pk})
        return self.look()

    def save(self, *answers, **more):
        questions = self.reading.part.questions.order_by("id").values_list("id", flat=True)
        body = {"typed_at": 1, "find_attempts": 0, "seconds_away": 0} | more
        body |= dict(zip(map(str, questions), answers, strict=False))
        return self.client.post(f"{self.url}{self.reading.pk}/", body).json()

    def read(self, *answers):
        self.start()
        self.save(*answers, is_finished="true")


@pytest.fixture
def arrive(study):
    return lambda query="": Person(study, query)


@pytest.fixture
def wait():
    """Move every reading into the past."""

    def seconds(count):
        times = "assigned_at", "started_at", "deadline"
        Reading.objects.update(**{name: F(name) - timedelta(seconds=count) for name in times})

    return seconds
