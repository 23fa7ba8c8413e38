from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.examples import MARKUP
from tests.storyline_examples import FLOOD_DATA
from tools.accessibility import violations


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_text(name, exact=True).click()
    return Path(download.value.path()).read_bytes()


def test_write_narrow_and_take_away_a_storyline(lead, upload, tmp_path):
    upload(**FLOOD_DATA | {"name": MARKUP})
    lead.get_by_role("link", name="Storylines").click()
    lead.get_by_label("System").select_option("mea-opt")
    lead.get_by_role("button", name="Run mea-opt").click()
    lead.get_by_role("link", name="Read the storyline").click()
    shown = lead.locator(".sentence:visible")
    lead.get_by_label("Length, in sentences").fill("30")
    expect(shown).to_have_count(30)
    assert violations(lead) == []

    box = lead.locator("#chart").bounding_box()
    lead.mouse.move(box["x"] + 2, box["y"] + 40)
    lead.mouse.down()
    lead.mouse.move(box["x"] + box["width"] * 7.5 / 24, box["y"] + 40, steps=3)
    lead.mouse.up()
    expect(lead.locator("[name=to]")).to_have_value("2021-05-10")
    narrowed = shown.locator(".text").all_inner_texts()
    assert 0 < len(narrowed) < 30
    lead.reload()
    expect(shown.locator(".text")).to_have_text(narrowed)
    drawn = "".join(ElementTree.fromstring(saved(lead, "SVG")).itertext())
    assert MARKUP in drawn and all(text in drawn for text in narrowed)
    assert saved(lead, "PNG").startswith(b"\x89PNG")
    lead.go_back()
    expect(shown).to_have_count(30)

    aspect = shown.first.get_attribute("data-aspect")
    lead.locator(f".bursts [data-aspect={aspect}]").click()
    expect(lead.locator(f".sentence:visible:not([data-aspect={aspect}])")).to_have_count(0)
    lead.keyboard.press("Escape")
    (file := tmp_path / "storyline.html").write_bytes(saved(lead, "Web page"))
    sentence = shown.first.locator(".text").inner_text()
    shown.first.get_by_role("link").first.click()
    expect(lead.locator(":target")).to_contain_text(sentence)

    page, requests = lead.context.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".sentence:visible")).to_have_count(30)
    page.get_by_label("Length, in sentences").fill("3")
    expect(page.locator(".sentence:visible")).to_have_count(3)
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]


def test_a_reference_outlives_a_reload_and_a_lost_connection(lead, upload):
    upload(**FLOOD_DATA)
    lead.get_by_role("link", name="Storylines").click()
    lead.get_by_role("button", name="Write a reference").click()
    state, texts = lead.locator("#save-state"), lead.get_by_label("What happened")
    expect(state).to_have_text("Saved")
    lead.get_by_role("button", name="The Orle river burst").first.click()
    lead.keyboard.press("ArrowRight")
    expect(lead.get_by_label("Day of publication")).to_have_value("2021-05-04")
    lead.keyboard.press("n")
    lead.keyboard.type("The water rose.")
    lead.reload()
    expect(texts.last).to_have_value("The water rose.")
    expect(lead.locator("#count")).to_have_text("23 words, 2 dates")
    assert violations(lead) == []

    lead.context.set_offline(True)
    texts.last.fill("The water fell.")
    lead.get_by_role("button", name="Remove").first.click()
    expect(state).to_contain_text("Not saved yet")
    lead.get_by_role("button", name="Put back").click()
    lead.context.set_offline(False)
    lead.get_by_role("button", name="Finish and share").click()
    expect(lead.locator(".text")).to_contain_text(["The Orle river burst", "The water fell."])
    lead.get_by_role("link", name="Read beside another").click()
    expect(lead.locator(".beside .shared")).to_have_count(1)
    assert violations(lead) == []
