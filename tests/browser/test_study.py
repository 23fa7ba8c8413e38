from playwright.sync_api import expect

from tools.accessibility import violations


def test_a_short_study_from_its_design_through_its_link_to_the_results(lead, upload, browser):
    upload()
    lead.goto("/projects/1/studies/")
    lead.get_by_label("Name").fill("Short")
    lead.get_by_label("mill-town").check()
    lead.get_by_role("button", name="Design it").click()
    lead.get_by_label("Degrade the gold").fill("50%")
    lead.get_by_role("button", name="Add to every collection").click()
    lead.get_by_label("Seconds for each reading").fill("9")
    lead.get_by_role("button", name="Save settings").click()
    lead.get_by_role("link", name="Write its questions").click()
    for question, answer in ("What burned?", "paper mill"), ("How many were shot?", "2"):
        lead.get_by_label("Question", exact=True).fill(question)
        lead.get_by_label("Accepted answers").fill(answer)
        expect(lead.get_by_text("0 passages ticked")).to_be_visible()
        lead.get_by_role("button", name="Tick the passages").click()
        expect(lead.get_by_text("1 passage ticked")).to_be_visible()
        lead.get_by_role("button", name="Add the question").click()
        expect(lead.get_by_role("link", name=question)).to_be_visible()
    expect(lead.get_by_text("Questions touch 2 of 2 articles")).to_be_visible()
    lead.get_by_role("link", name="Design").click()
    lead.get_by_role("button", name="Open the study").click()

    with browser.new_context() as stranger:
        page = stranger.new_page()
        page.goto(lead.get_by_label("Send out this link").input_value() + "?participant=panel-7")
        page.get_by_role("button", name="I agree").click()
        page.locator("#graph[data-drawn]").wait_for()
        assert violations(page) == []
        page.get_by_label("How many people").fill("41")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Start the clock").click()
        expect(page.get_by_role("timer")).to_contain_text("0:0")
        page.route("**/reading/*/*/", lambda route: route.abort())
        page.get_by_label("How many were shot?").fill("2")
        page.reload()
        page.unroute_all()
        expect(page.get_by_label("How many were shot?")).to_have_value("2")
        page.keyboard.press("Control+f")
        page.get_by_label("What burned?").fill("a factory")
        expect(page.get_by_text("completion code")).to_be_visible()
        code = page.locator("#code").inner_text()

    lead.get_by_role("link", name="Participants").click()
    expect(lead.locator("tbody td")).to_contain_text([code, "1", "1"])
    lead.get_by_role("link", name="Grading").click()
    expect(lead.locator(".given")).to_have_text("a factory")
    lead.wait_for_load_state()
    lead.keyboard.press("y")
    lead.get_by_role("link", name="See the results").click()
    expect(lead.locator(".table-3 b", has_text="2 /")).to_be_visible()
    expect(lead.get_by_text("These data cannot fix one")).to_be_visible()
    assert violations(lead) == []
