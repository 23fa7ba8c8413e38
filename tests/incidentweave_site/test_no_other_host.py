"""Neither a page nor the server can be made to call another host."""

import json
import re
import socket
from unittest.mock import Mock

import pytest
from django.conf import settings
from django.core.files.base import ContentFile
from django.test import Client
from lxml import html

from exchange.imports import start_import
from tests.access.trials import attempt, rules_of
from tests.access.world import furnish
from tests.news_files import STORIES, WRITERS, atom, newsml, rss, web_page, written
from workspace import throttles

STRICT = {
    "default-src": {"'self'"},
    "img-src": {"'self'", "blob:"},
    "object-src": {"'none'"},
    "base-uri": {"'none'"},
    "form-action": {"'self'"},
    "frame-ancestors": {"'none'"},
}
ADDRESSES = "//@src | //@href | //@action | //@formaction | //@hx-get | //@hx-post | //@srcset"
ELSEWHERE = re.compile(r"\s*(//|(?!data:|http://testserver/)[a-z]+:)", re.IGNORECASE)
INLINE_CODE = "//script[not(@src or @type='application/json')] | //style | //*[@style]"
HANDLERS = "//@*[starts-with(name(), 'on') or starts-with(name(), 'hx-on')]"


def directives(policy):
    return {name: set(values) for name, *values in map(str.split, policy.split(";"))}


def check(response, content):
    assert directives(response["Content-Security-Policy"]) == STRICT
    assert response["X-Content-Type-Options"] == "nosniff"
    if not (content and response["Content-Type"].startswith(("text/html", "image/svg"))):
        return
    page = html.fromstring(content.encode())
    assert not [each for each in page.xpath(ADDRESSES) if ELSEWHERE.match(each)]
    assert not page.xpath(HANDLERS)
    if "attachment" not in response.get("Content-Disposition", ""):
        assert not page.xpath(INLINE_CODE)
        return
    # Once it is saved it has no header, so it carries all that it needs, and a policy of its own.
    assert not re.findall(r"""url\((?!["']?(?:data:|#))|@import""", content)
    if response["Content-Type"].startswith("image/svg"):
        assert not page.xpath("//script | //foreignobject")
        return
    [own] = map(directives, page.xpath("//meta[@http-equiv='Content-Security-Policy']/@content"))
    assert own["default-src"] == own["base-uri"] == own["form-action"] == {"'none'"}
    assert all(each.startswith("'sha256-") for each in own.pop("script-src", ()))
    assert set().union(*own.values()) <= {"'none'", "'unsafe-inline'", "data:", "blob:"}


@pytest.fixture
def no_calls(db, monkeypatch):
    """Python's ways onto the network, as mocks. The database driver does not use them here."""
    calls = Mock(side_effect=OSError("no network"))
    for owner, name in (
        (socket.socket, "connect"),
        (socket.socket, "connect_ex"),
        (socket, "getaddrinfo"),
    ):
        monkeypatch.setattr(owner, name, calls)
    yield
    calls.assert_not_called()


def test_every_route_keeps_to_the_policy_and_calls_nobody(owner, finish, visit, no_calls):
    ids, client, saved = furnish(owner, finish, "mill"), visit(owner), set()
    for rule in rules_of():
        response, content, _ = attempt(client, rule, ids)
        try:
            check(response, content)
        except AssertionError as error:
            error.add_note(str(rule))
            raise
        saved.add(response.get("Content-Disposition", "").rpartition(".")[2].strip('"'))
    assert saved >= {"html", "svg", "json", "csv", "zip"}


def test_error_pages_and_static_files_have_the_policy(annotator, visit, monkeypatch):
    stranger = Client(enforce_csrf_checks=True, raise_request_exception=False)
    responses = [
        stranger.get("/static/icon.svg"),
        stranger.get("/", headers={"Host": "not-allowed"}),
        stranger.post("/sign-in/"),
        visit(annotator).get(f"/projects/{annotator.project_id}/settings/"),
        stranger.get("/nothing/"),
        *[stranger.get("/join/x/") for _ in range(throttles.DEAD_LINKS.most + 1)][-1:],
    ]
    monkeypatch.setattr(throttles, "count", Mock(side_effect=RuntimeError))
    responses.append(stranger.get("/join/x/"))

    assert [each.status_code for each in responses] == [200, 400, 403, 403, 404, 429, 500]
    for response in responses:
        check(response, response.getvalue().decode())


def test_styles_and_scripts_name_no_other_host():
    files = [
        each
        for each in (settings.ASSETS / "static").rglob("*")
        if each.suffix in (".css", ".js", ".svg")
    ]
    own = [each.read_text() for each in files if "vendor" not in each.parts]
    # A namespace is a name, and is never fetched.
    assert own
    assert set(re.findall(r"\w+://[\w.-]+", "".join(own))) <= {"http://www.w3.org"}


def test_no_format_is_read_with_the_network(owner, finish, no_calls):
    for name in WRITERS:
        assert not finish(
            start_import(member=owner, files=[ContentFile(written(name), name)])
        ).error


def test_addresses_in_imported_files_are_not_fetched(owner, finish):
    """With a real port, since a parser in C would get round Python's sockets."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/x"
        head = (
            f'<link rel="canonical" href="{url}"><meta http-equiv="refresh" content="0;url={url}">'
        )
        inside = f'<img src="{url}"><iframe src="{url}"></iframe><script src="{url}"></script>'
        include = f'<include xmlns="http://www.w3.org/2001/XInclude" href="{url}"/>'
        doctype = f'<?xml-stylesheet href="{url}"?><!DOCTYPE x SYSTEM "{url}">'
        files = {
            "page.html": web_page(STORIES[0])
            .replace("<head>", f"<head>{head}")
            .replace("</h1>", f"</h1>{inside}"),
            "links.xml": rss(STORIES).replace(
                "<item>", f'<item><link>{url}</link><enclosure url="{url}"/>'
            ),
            "dtd.xml": doctype + rss(STORIES),
            "atom.xml": atom(STORIES).replace("<entry>", f'<entry><content src="{url}"/>'),
            "newsml.xml": doctype
            + newsml(STORIES).replace("</newsMessage>", f"{include}</newsMessage>"),
            "entity.xml": f'<!DOCTYPE x [<!ENTITY e SYSTEM "{url}">]>{rss(STORIES)}'.replace(
                "<title>", "<title>&e;"
            ),
            "address.txt": url,
            "address.xml": url,
            "address.json": json.dumps([{"url": url, "text": url}]),
        }
        # A fetch would wait for an answer that never comes, but for this.
        socket.setdefaulttimeout(1)
        try:
            states = {
                name: finish(
                    start_import(member=owner, files=[ContentFile(text.encode(), name)])
                ).state
                for name, text in files.items()
            }
        finally:
            socket.setdefaulttimeout(None)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert [states[each] for each in ("page.html", "links.xml", "atom.xml", "newsml.xml")] == [
        "done"
    ] * 4
