"""No decision is lost, doubled or put out of order."""

import json

from playwright.sync_api import expect

from tests.browser.steps import call, links, open_step, prepare, press, stored
from tools.live_site import PASSWORD


def test_decisions_outlast_a_crash_a_closed_tab_and_an_ended_sign_in(site, lead, upload):
    upload()
    tab = lead.context.new_page()
    open_step(tab, 1)
    site.crash()
    press(tab, "y n z y")
    expect(tab.locator("#save-state")).to_have_text("4 not saved")
    tab.close()
    site.start()
    open_step(lead, 1)
    assert stored(lead)["relevant"] == ["a#0", "a#1"]

    lead.context.clear_cookies()
    press(lead, "y")
    lead.get_by_role("link", name="Sign in again").click()
    lead.get_by_label("Username").fill("lead")
    lead.get_by_label("Password").fill(PASSWORD)
    lead.keyboard.press("Enter")
    assert stored(lead)["relevant"] == ["a#0", "a#1", "a#2"]

    # As the first release left it waiting.
    decision = {"kind": "judge", "passage": "b#2", "answer": "yes", "remove_links": False}
    letter = json.dumps(
        {"url": "/api/collections/2/decisions/", "decision": decision | {"key": "k"}}
    )
    lead.evaluate("(letter) => localStorage.setItem('outbox:1:1700000000000:k', letter)", letter)
    lead.reload()
    assert stored(lead)["relevant"][-1] == "b#2"


def test_two_tabs_keep_each_others_decisions(lead, upload):
    upload()
    other = lead.context.new_page()
    for page in (lead, other):
        open_step(page, 1)
    lead.context.set_offline(True)
    press(lead, "y y")
    expect(other.locator("#save-state")).to_have_text("2 not saved")
    press(other, "ArrowRight n y")
    lead.context.set_offline(False)
    assert stored(other)["relevant"] == stored(lead)["relevant"] == ["a#0", "a#2"]
    assert lead.request.get("/api/collections/2/decisions/").json()["count"] == 4
    lead.evaluate("dispatchEvent(new Event('focus'))")
    expect(lead.locator("#tally")).to_have_text("3 of 6 passages")

    # A page that is out of date can neither undo the wrong thing nor cost links.
    call(other, "decisions", {"kind": "judge", "passage": "b#0", "answer": "yes"})
    press(lead, "z")
    expect(lead.locator("#trouble")).to_contain_text("made meanwhile")
    prepare(other, {"x": "a#0", "y": "a#2"}, linked=["xy"])
    press(lead, "n")
    expect(lead.locator("#trouble")).to_contain_text("has links")
    assert links(stored(lead)) == [("a#0", "a#2")]


def test_undo_and_redo_have_no_limit_and_survive_a_reload(lead, upload):
    upload(documents=[{"id": "a", "passages": [f"Passage {n}." for n in range(210)]}], gold=None)
    open_step(lead, 1)
    press(lead, "y " * 205)
    stored(lead)
    lead.reload()
    expect(lead.locator("#tally")).to_have_text("205 of 210 passages")
    press(lead, "z " * 203 + "Control+z")
    expect(lead.locator("#tally")).to_have_text("1 of 210 passages")
    lead.reload()
    expect(lead.locator("#redo")).to_be_enabled()
    press(lead, "x x")
    assert stored(lead)["relevant"] == ["a#0", "a#1", "a#2"]


# Seeded decisions of every kind, made in the page and on the server, with both compared after each.
_COMPARE_RULES = """async () => {
  const { Work } = await import("/static/js/steps/work.js");
  const { applyDecision, merging } = await import("/static/js/steps/rules.js");
  const { fetchJson } = await import("/static/js/dom.js");
  const load = async () => new Work((await fetchJson("/api/collections/2/workbench/")).data);
  const shape = ({ passages, incidents, pairs, notes }) => JSON.stringify([
    passages.map(({ row }) => row),
    [...incidents.values()].map((x) => [x.id, x.label, x.is_key, x.passages.length]).sort(),
    [...pairs].map(([key, { linked, source, type }]) => [key, linked && source, type]).sort(),
    [...notes].sort(),
  ]);
  let seed = 7;
  const any = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
  const work = await load();
  const [kinds, differences] = [new Set(), []];
  for (let turn = 0; turn < 150; turn++) {
    const { reference: passage, row } = any(work.passages);
    const [one, other] = [0, 1].map(() => any([...work.incidents.values()]));
    const pair = one !== other && { source: one.id, target: other.id };
    const group = row?.answer === "yes" && { kind: "group", passage, incident: any([..."vwxyz"]) };
    const decision = any([
      { kind: "judge", passage, answer: any(["yes", "yes", "yes", "no", "unsure"]) },
      group, group,
      { kind: "note", passage, text: any(["", "Odd"]) },
      one && { kind: "name", incident: one.id, label: any(["", "Fire"]) },
      one && { kind: "mark", incident: one.id, is_key: any([true, false]) },
      pair && { kind: "link", ...pair, linked: true, type: any([null, "related", "reaction"]) },
      pair && { kind: "link", ...pair, linked: false },
      pair && any([{ kind: "forget", ...pair }, merging(work, [one], other).decision]),
    ].filter(Boolean));
    if (["judge", "group"].includes(decision.kind)) decision.remove_links = true;
    kinds.add(decision.kind);
    applyDecision(work, decision);
    const { ok } = await fetchJson("/api/collections/2/decisions/", decision);
    if (!ok || shape(work) !== shape(await load())) differences.push(decision);
  }
  return [kinds.size, differences];
}"""


def test_the_page_and_the_server_apply_the_same_rules(lead, upload):
    upload()
    prepare(lead, {"x": "a#0 a#1", "y": "a#2 b#0", "z": "b#1"}, linked=["xy", "zy"])
    assert lead.evaluate(_COMPARE_RULES) == [8, []]


def test_an_outage_is_named_and_the_decision_is_sent_when_it_ends(lead, upload):
    upload()
    open_step(lead, 1)
    outage = {"status": 503, "json": {"detail": "The server's disk is full."}}
    lead.route("**/decisions/", lambda route: route.fulfill(**outage))
    press(lead, "y")
    expect(lead.locator("#trouble")).to_contain_text("The server's disk is full. Your decisions")
    lead.unroute_all()
    assert stored(lead)["relevant"] == ["a#0"]
