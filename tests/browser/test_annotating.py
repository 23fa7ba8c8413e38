from playwright.sync_api import expect

from tests.browser.steps import (
    call,
    go_on,
    groups,
    invite,
    links,
    open_page,
    open_step,
    prepare,
    press,
    stored,
)


def test_from_two_peoples_keys_to_a_known_kappa(lead, upload, join):
    upload(documents=[{"id": "a", "passages": [f"Passage {n}." for n in range(12)]}], gold=None)
    second = invite(lead, join, "second")

    # Ten passages count: 4 yes-yes, 3 no-no, 2 yes-no and 1 no-yes, so 70% agree.
    # Cohen's chance is .6 * .5 + .4 * .5 = .5, and kappa .4. Fleiss' is .505, and kappa .394.
    for page, keys in [(lead, "y y y y n n n y y n y n"), (second, "y y y y n n n n n y u")]:
        open_step(page, 1)
        expect(page.locator("#tally")).to_have_text("0 of 12 passages")
        press(page, keys)
        stored(page)

    lead.goto("/collections/2/agreement/")
    expect(lead.locator("#fleiss")).to_have_text("0.394")
    expect(lead.locator("#heat-map strong")).to_have_text("0.400")
    lead.locator("#heat-map a").click()
    lead.once("dialog", lambda dialog: dialog.accept())
    lead.get_by_role("button", name="Show their work").click()
    expect(lead.locator(".dispute .prose")).to_have_text([f"Passage {n}." for n in (7, 8, 9)])


def test_all_three_steps_by_keyboard(lead, upload):
    upload()
    open_step(lead, 1)
    press(lead, "y y ArrowLeft n c O d d Enter y")
    expect(lead.locator("#announcer")).to_contain_text("4 of 6. Police shot two")
    press(lead, "t")
    go_on(lead)
    press(lead, "n r F i r e Enter")
    expect(lead.locator("#candidates")).to_contain_text("Fire")
    press(lead, "Space n")
    expect(lead.locator("#candidates .headline").first).to_contain_text("Police shot")
    lead.locator("body").dispatch_event("keydown", {"key": "&", "code": "Digit1"})  # on AZERTY
    press(lead, "/ m i l l Enter z n")
    go_on(lead)
    expect(lead.locator("#tally")).to_have_text("0 of 3 pairs")
    press(lead, "/ F i r e Enter s h o t Enter a 2 / R a i n Enter s h o t Enter a 1 0 n")

    network = stored(lead)
    assert groups(network) == [["a#0", "a#2"], ["b#0", "b#1"], ["b#2"]]
    assert links(network) == [("a#0", "b#0"), ("b#2", "b#0")]
    assert [each["type"] for each in network["links"]] == ["reaction", None]
    assert len(network["judged_pairs"]) == 3
    expect(lead.locator("#links li")).to_have_count(2)

    # Taking back the last passage of a linked incident says what will go, and can be undone.
    open_step(lead, 1)
    expect(lead.locator("#finished")).to_be_visible()
    press(lead, "ArrowRight ArrowRight")
    expect(lead.locator("#article")).to_contain_text("Odd")
    press(lead, "ArrowRight")
    lead.get_by_text("Rain is forecast").click()
    expect(lead.locator("#suggestion")).to_contain_text("with 1 link and 1 “no link”")
    lead.once("dialog", lambda dialog: dialog.dismiss())
    press(lead, "n")
    assert stored(lead) == network
    lead.once("dialog", lambda dialog: dialog.accept())
    press(lead, "n")
    assert links(stored(lead)) == [("a#0", "b#0")]
    open_step(lead, 3)
    press(lead, "z")
    expect(lead.locator("#tally")).to_have_text("3 of 3 pairs")
    assert links(stored(lead)) == links(network)


def test_stray_keys_and_clicks_answer_nothing_and_keys_can_be_changed(lead, upload):
    upload()
    open_step(lead, 1)
    for _ in range(4):
        lead.keyboard.down("n")
    lead.keyboard.up("n")
    press(lead, "g y Escape ? y")
    assert stored(lead)["judged"] == ["a#0"]

    lead.get_by_role("button", name="Yes: Y. Change").click()
    press(lead, "n")
    expect(lead.locator("#keys-hint")).to_have_text("“Yes” is N. “No” is Y.")
    open_step(lead, 1)
    lead.get_by_role("button", name="Yes N").dblclick()
    press(lead, "Space n y y y n")
    assert stored(lead)["relevant"] == ["a#1", "a#2"]


def test_the_board_by_keyboard_and_by_mouse(lead, upload):
    upload()
    prepare(lead, {"x": "a#0 a#1 a#2", "y": "b#0", "z": "b#1 b#2"}, linked=["xy"])
    open_page(lead, "board")
    press(lead, "ArrowRight ArrowDown Shift+ArrowDown s r N e w Enter")
    assert groups(stored(lead)) == [["a#0"], ["a#1", "a#2"], ["b#0"], ["b#1", "b#2"]]
    press(lead, "Home m z z z Enter")
    assert groups(stored(lead)) == [["a#0"], ["a#1", "b#1", "b#2"], ["a#2"], ["b#0"]]

    rows = lead.get_by_role("listbox", name="Incidents").get_by_role("option")
    rows.filter(has_text="yyy").drag_to(rows.filter(has_text="zzz"))
    assert links(stored(lead)) == [("a#0", "a#1")]
    lead.locator("#passages li", has_text="Rain").drag_to(rows.filter(has_text="New"))
    assert groups(stored(lead)) == [["a#0"], ["a#1", "b#0", "b#1"], ["a#2", "b#2"]]

    press(lead, "/ m i l l Enter")
    expect(rows).to_have_count(2)
    for row in rows.all():
        row.locator(".tick").click()
    press(lead, "j")
    network = stored(lead)
    assert groups(network) == [["a#0", "a#2", "b#2"], ["a#1", "b#0", "b#1"]]
    assert links(network) == [("a#0", "a#1")]


def test_key_pairs_and_a_link_drawn_in_the_graph(lead, upload):
    upload()
    prepare(lead, {"w": "a#0", "x": "a#2", "y": "b#0", "z": "b#1"})
    open_step(lead, 3)
    press(lead, "/ y y y Enter w w w Enter k p")
    expect(lead.locator("#tally")).to_have_text("0 of 3 pairs")
    press(lead, "a a n ArrowLeft u")
    network = stored(lead)
    assert [source for source, _ in links(network)] == ["b#0", "b#0"]
    assert len(network["judged_pairs"]) == 2

    expect(lead.locator("#links li")).to_have_count(2)
    graph = lead.locator("#graph")
    place = "(box, id) => box._cyreg.cy.$id(id).renderedPosition()"
    ends = [graph.evaluate(place, key) for key in "xw"]
    graph.drag_to(graph, source_position=ends[0], target_position=ends[1])
    assert ("a#2", "a#0") in links(stored(lead))


def test_adjudication_from_two_peoples_work_to_a_frozen_gold(lead, upload, join):
    upload(gold=None)
    ana, ben = (invite(lead, join, name) for name in ("anastasia", "benedict"))
    prepare(ana, {"x": "a#0 a#2", "y": "b#0 b#1"}, linked=["xy"])
    prepare(ben, {"x": "a#0 a#2", "y": "b#0", "z": "b#1", "w": "b#2"}, linked=["yx"])
    call(ana, "decisions", {"kind": "judge", "passage": "b#2", "answer": "no"})

    lead.goto("/collections/2/adjudication/")
    lead.get_by_role("button", name="Start from the majority").click()
    lead.get_by_role("link", name="Settle step 1").click()
    expect(lead.locator("#votes .byline")).to_have_text(["Coder 1", "Coder 2"])
    press(lead, "Space")
    expect(lead.locator("#tally")).to_have_text("0 of 1 disagreement")
    press(lead, "n")
    go_on(lead)
    expect(lead.locator("#votes")).to_contain_text("An incident of its own")
    press(lead, "n")
    go_on(lead)
    lead.get_by_role("link", name="Show names").click()
    expect(lead.locator(".vote", has_text="benedict")).to_contain_text("B led to A")
    press(lead, "a")
    stored(lead, "adjudication/workbench")
    go_on(lead)
    lead.get_by_role("button", name="Freeze as version 1").click()
    expect(lead.locator("#versions")).to_contain_text("Version 1")
    expect(lead.get_by_role("button", name="Freeze as version 2")).to_be_disabled()

    gold = lead.request.get("/api/collections/2/file/").json()["gold"]
    assert groups(gold) == [["a#0", "a#2"], ["b#0"], ["b#1"]]
    assert links(gold) == [("a#0", "b#0"), ("a#0", "b#1")]


def test_a_passage_that_one_coder_alone_grouped_is_accepted_where_they_put_it(lead, upload, join):
    upload(gold=None)
    ana, ben = (invite(lead, join, name) for name in ("anastasia", "benedict"))
    prepare(ana, {"x": "a#0 a#2", "y": "b#0"})
    prepare(ben, {"x": "a#0"})
    call(ben, "decisions", {"kind": "judge", "passages": ["a#2", "b#0"], "answer": "no"})
    call(lead, "adjudication", {})
    settling = {"kind": "judge", "passages": ["a#2", "b#0"], "answer": "yes"}
    call(lead, "adjudication/decisions", settling)

    lead.goto("/collections/2/adjudication/step/2/")
    for place in ("in “Case xxx”", "in a new incident"):
        expect(lead.locator("#suggestion")).to_contain_text(f"The majority puts it {place}")
        press(lead, "Space")
    assert groups(stored(lead, "adjudication/workbench")) == [["a#0", "a#2"], ["b#0"]]


def test_correcting_a_run_starts_with_its_least_certain_answer(lead, upload):
    upload()
    call(lead, "runs", {})
    lead.reload()
    expect(lead.get_by_role("link", name="Run 1")).to_be_visible()
    lead.reload()
    lead.get_by_text("Correct a run instead").click()
    lead.get_by_role("button", name="Start correcting").click()
    before = stored(lead)
    doubts = sorted(before["label_confidence"], key=before["label_confidence"].get)
    expect(lead.locator("#suggestion")).to_contain_text("The system says")
    press(lead, "Space u")
    after = stored(lead)
    assert (set(after["label_confidence"]), after["unsure"]) == (set(doubts[2:]), [doubts[1]])
    assert set(after["relevant"]) == set(before["relevant"]) - {doubts[1]}
