"""What the tests of the step pages share. They work on collection 2."""

from playwright.sync_api import expect


def open_page(page, path):
    page.goto(f"/collections/2/{path}/")
    expect(page.locator("#loading")).to_be_hidden()


def open_step(page, number):
    open_page(page, f"step/{number}")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def go_on(page):
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    expect(page.locator("#loading")).to_be_hidden()


def stored(page, route="workbench"):
    expect(page.locator("#save-state")).to_have_text("All saved")
    return page.request.get(f"/api/collections/2/{route}/").json()["network"]


def groups(network):
    return sorted(each["passages"] for each in network["incidents"])


def links(network):
    """Each as the first passages of its two incidents."""
    first = {each["id"]: each["passages"][0] for each in network["incidents"]}
    return sorted((first[each["from"]], first[each["to"]]) for each in network["links"])


def call(page, route, body):
    headers = {"X-CSRFToken": page.locator("body").get_attribute("data-csrf")}
    reply = page.request.post(f"/api/collections/2/{route}/", data=body, headers=headers)
    assert reply.ok, reply.text()
    return reply


def prepare(page, incidents, linked=()):
    """Make incidents by id, each named by it, and links such as "xy"."""
    decisions = []
    for key, passages in incidents.items():
        decisions += [
            {"kind": "judge", "passages": passages.split(), "answer": "yes"},
            {"kind": "group", "passages": passages.split(), "incident": key},
            {"kind": "name", "incident": key, "label": f"Case {key * 3}"},
        ]
    decisions += [{"kind": "link", "source": a, "target": b, "linked": True} for a, b in linked]
    call(page, "decisions", {"kind": "batch", "decisions": decisions})


def invite(lead, join, name):
    lead.goto("/projects/1/people/")
    lead.get_by_role("button", name="Make an invitation link").click()
    return join(lead.locator("#secret").input_value(), name)
