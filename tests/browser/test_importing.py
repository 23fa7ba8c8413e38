from playwright.sync_api import expect

from tests.news_files import STORIES, delimited, plain
from tools.accessibility import violations

ROWS = [["a", "b", "c"], *([s.title, "01/02/2021", "\n".join(s.paragraphs)] for s in STORIES)]


def test_from_a_spreadsheet_to_a_collection_picked_by_hand(lead):
    lead.goto("/projects/1/import/")
    file = {"name": "quay.csv", "mimeType": "text/csv", "buffer": delimited(ROWS).encode()}
    lead.get_by_label("News or collection files").set_input_files(file)
    lead.get_by_role("button", name="Preview").click()
    expect(lead.get_by_text("could be either way round")).to_be_visible()
    assert violations(lead) == []
    lead.get_by_label("The month").click()
    expect(lead.get_by_text("2 Jan 2021").first).to_be_visible()
    lead.get_by_label("Title column").select_option("a")
    expect(lead.get_by_role("heading", name=STORIES[0].title)).to_be_visible()
    assert violations(lead) == []
    lead.get_by_role("button", name="Import 2 articles").click()
    lead.get_by_role("link", name="search it and make a collection").click()

    for query, story in zip(["petrol cafe", '"swing bridge"'], STORIES, strict=True):
        lead.get_by_role("searchbox").fill(query)
        lead.keyboard.press("Enter")
        expect(lead.get_by_role("heading", name="1 article")).to_be_visible()
        expect(lead.locator("mark").first).to_be_visible()
        lead.get_by_label(f"Pick {story.title}").check()
    lead.get_by_label("Name").fill("Both")
    lead.get_by_role("button", name="Make the collection").click()
    expect(lead.get_by_text("“Both” has 2 articles.")).to_be_visible()


def test_a_folder_keeps_its_name(lead, tmp_path):
    (folder := tmp_path / "harbour").mkdir()
    for number, story in enumerate(STORIES):
        (folder / f"{number}.txt").write_text(plain(story))
    lead.goto("/projects/1/import/")
    lead.get_by_text("Or choose a folder").click()
    lead.get_by_label("Folder").set_input_files(folder)
    lead.get_by_role("button", name="Import at once").click()
    expect(lead.get_by_role("link", name="harbour", exact=True)).to_be_visible()
