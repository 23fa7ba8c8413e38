from playwright.sync_api import expect

NEW_PASSWORD = "a long quiet river"


def test_an_owner_resets_a_colleagues_password(lead, join, browser):
    lead.goto("/projects/1/people/")
    lead.get_by_role("button", name="Make an invitation link").click()
    ana = join(lead.locator("#secret").input_value(), "ana")
    lead.goto("/projects/1/people/")
    lead.get_by_role("link", name="Reset password of ana").click()
    lead.get_by_role("button", name="Make the link").click()

    elsewhere = browser.new_page()
    elsewhere.goto(lead.locator("#secret").input_value())
    elsewhere.get_by_label("New password", exact=True).fill(NEW_PASSWORD)
    elsewhere.get_by_label("New password again").fill(NEW_PASSWORD)
    elsewhere.keyboard.press("Enter")
    expect(elsewhere.get_by_text("Your password is changed.")).to_be_visible()
    elsewhere.close()

    ana.reload()
    expect(ana.get_by_role("heading", name="Sign in")).to_be_visible()
    lead.get_by_role("link", name="Back to People").click()
    expect(lead.get_by_text("by a link from lead, used on")).to_be_visible()
