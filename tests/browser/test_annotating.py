from playwright.sync_api import expect

from tools.live_site import PASSWORD


def open_step(page, number):
    page.goto(f"/collections/2/step/{number}/")
    expect(page.locator("#workbench")).to_be_visible()


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def stored(page):
    expect(page.locator("#save-state")).to_have_text("All saved")
    return page.request.get("/api/collections/2/workbench/").json()["network"]


def test_from_two_peoples_keys_to_a_known_kappa(lead, upload, join):
    upload(documents=[{"id": "a", "passages": [f"Passage {n}." for n in range(12)]}], gold=None)
    lead.goto("/projects/1/people/")
    lead.get_by_role("button", name="Make an invitation link").click()
    second = join(lead.locator("#secret").input_value(), "second")

    # Ten passages count: 4 yes-yes, 3 no-no, 2 yes-no and 1 no-yes, so 70% agree.
    # Cohen's chance is .6 * .5 + .4 * .5 = .5, and kappa .4. Fleiss' is .505, and kappa .394.
    for page, keys in [(lead, "y y y y n n n y y n y n"), (second, "y y y y n n n n n y u")]:
        open_step(page, 1)
        expect(page.locator("#tally")).to_have_text("0 of 12 passages")
        press(page, keys)
        stored(page)

    lead.goto("/collections/2/agreement/")
    expect(lead.locator("#fleiss")).to_have_text("0.394")
    expect(lead.locator("#cohen tbody td")).to_have_text(["0.400", "70%", "50%", "10"])


def test_all_three_steps_by_keyboard(lead, upload):
    upload()
    open_step(lead, 1)
    press(lead, "y y ArrowLeft n y y y y Enter")
    expect(lead.locator("#tally")).to_have_text("0 of 5 passages")
    press(lead, "n r F i r e Enter / m i l l Enter n 1 n Enter")
    expect(lead.locator("#tally")).to_have_text("0 of 3 pairs")
    press(lead, "a 2 ArrowLeft a 2 b 1 0 n")

    network = stored(lead)
    fire, shots, rain = network["incidents"]
    assert (fire["label"], fire["passages"]) == ("Fire", ["a#0", "a#2"])
    assert (shots["passages"], rain["passages"]) == (["b#0", "b#1"], ["b#2"])
    assert network["links"] == [
        {"from": fire["id"], "to": shots["id"], "type": "reaction"},
        {"from": rain["id"], "to": shots["id"], "type": None},
    ]
    assert len(network["judged_pairs"]) == 3

    # Taking back the last passage of a linked incident asks first.
    open_step(lead, 1)
    press(lead, "ArrowRight ArrowRight ArrowRight")
    lead.get_by_text("Rain is forecast").click()
    lead.once("dialog", lambda dialog: dialog.dismiss())
    press(lead, "n")
    assert stored(lead) == network
    lead.once("dialog", lambda dialog: dialog.accept())
    press(lead, "n")
    assert len(stored(lead)["links"]) == 1


def test_decisions_outlast_a_restart_and_an_ended_sign_in(site, lead, upload):
    upload()
    open_step(lead, 1)
    site.stop()
    press(lead, "y n ArrowLeft y")
    expect(lead.locator("#save-state")).to_have_text("3 not saved")
    site.start()
    assert stored(lead)["relevant"] == ["a#0", "a#1"]

    lead.context.clear_cookies()
    press(lead, "y")
    lead.get_by_role("link", name="Sign in again").click()
    lead.get_by_label("Username").fill("lead")
    lead.get_by_label("Password").fill(PASSWORD)
    lead.keyboard.press("Enter")
    assert stored(lead)["relevant"] == ["a#0", "a#1", "a#2"]


def test_a_held_key_answers_once_and_question_mark_lists_the_keys(lead, upload):
    upload()
    open_step(lead, 1)
    for _ in range(4):
        lead.keyboard.down("n")
    lead.keyboard.up("n")
    press(lead, "? y")
    expect(lead.get_by_role("dialog")).to_contain_text("Unsure")
    assert stored(lead)["judged"] == ["a#0"]


def test_stray_clicks_and_keys_answer_nothing(lead, upload):
    upload()
    open_step(lead, 1)
    lead.get_by_role("button", name="Yes").dblclick()
    press(lead, "Space n n n n n y")
    assert stored(lead)["relevant"] == ["a#0"]
    press(lead, "ArrowLeft y Enter")
    expect(lead.locator("#tally")).to_have_text("0 of 2 passages")


def test_a_window_that_is_out_of_date_cannot_cost_links(lead, upload):
    upload()
    open_step(lead, 1)
    press(lead, "y y ArrowLeft")
    stored(lead)
    other = lead.context.new_page()
    for step, keys in [(2, "n n"), (3, "a")]:
        open_step(other, step)
        press(other, keys)
        stored(other)

    press(lead, "n")
    expect(lead.locator("#trouble")).to_contain_text("has links")
    assert len(stored(lead)["links"]) == 1


def test_the_menus_of_step_three_keep_the_sides_that_were_chosen(lead, upload):
    upload()
    for step, keys in [(1, "y y y"), (2, "n n n")]:
        open_step(lead, step)
        press(lead, keys)
    open_step(lead, 3)
    lead.locator("#choose-a").select_option(index=2)
    press(lead, "a")
    network = stored(lead)
    ids = [incident["id"] for incident in network["incidents"]]
    assert network["links"] == [{"from": ids[2], "to": ids[1], "type": None}]
