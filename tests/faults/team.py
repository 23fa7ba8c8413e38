"""People at work on a real site, and a look at its database from outside."""

import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from itertools import count

import psycopg
import requests

from tools.live_site import PATIENCE_SECONDS, Visitor


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def query(site, sql, seconds=20):
    if url := site.settings["DATABASE_URL"]:
        database = psycopg.connect(url, autocommit=True, options=f"-c lock_timeout={seconds}s")
    else:
        file = site.folder / site.settings["INCIDENTWEAVE_DATA"] / "incidentweave.sqlite3"
        database = sqlite3.connect(file, timeout=seconds, isolation_level=None)
    with closing(database):
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else []


def takes_a_write(site):
    try:
        query(site, "UPDATE workspace_job SET title = title", seconds=0.2)
        if not site.settings["DATABASE_URL"]:
            with closing(sqlite3.connect(site.folder / "data/queue.sqlite3", 0.2)) as queue:
                queue.execute("BEGIN IMMEDIATE")
    except (sqlite3.OperationalError, psycopg.OperationalError):
        return False
    return True


def rows(site, table):
    return query(site, f"SELECT count(*) FROM {table}")[0][0]


class Team:
    def __init__(self, site, waits=True):
        self.site, self.owner = site, Visitor(site)
        self.owner.join(site.set_up_link, "owner")
        if waits:
            assert self.owner.wait_for(2)["state"] == "done"  # the sample's run
        self.acknowledged, self.refusals = [], []
        self._numbers = count()

    def save(self, person=None):
        key = f"key-{next(self._numbers)}"
        note = {"kind": "note", "passage": "courier-0304#0", "text": key, "key": key}
        try:
            (person or self.owner).api("collections/1/decisions/", note)
        except requests.HTTPError as error:
            self.refusals.append((error.response.status_code, error.response.json()["detail"]))
        except requests.RequestException:
            time.sleep(0.02)
        else:
            self.acknowledged.append(key)
            return True
        return False

    @contextmanager
    def saving(self, tabs=4):
        """The owner saves from several windows for the length of the block."""
        done = threading.Event()

        def keep_saving():
            tab = Visitor(self.site)
            tab.session.cookies.update(self.owner.session.cookies)
            while not done.wait(0.01):
                self.save(tab)

        threads = [threading.Thread(target=keep_saving) for _ in range(tabs)]
        for each in threads:
            each.start()
        try:
            self.wait_for_saves()
            yield
        finally:
            done.set()
            for each in threads:
                each.join()

    def wait_for_saves(self, more=20):
        wanted = len(self.acknowledged) + more
        wait_until(lambda: len(self.acknowledged) >= wanted)

    def history(self):
        return [each["key"] for each in self.owner.every("collections/1/decisions/")]

    def assert_nothing_lost(self):
        history = self.history()
        assert set(self.acknowledged) <= set(history)
        # The network and its history were written together.
        notes = self.owner.api("collections/1/workbench/")["notes"]
        assert notes == {"courier-0304#0": history[0]}
