from playwright.sync_api import expect

from tests.examples import MARKUP, many_incidents

START_OF_A_LINE = """() => {
  const [line] = document.querySelector("#graph .lines")._cyreg.cy.edges();
  const { x, y } = line.renderedSourceEndpoint();
  return { x, y: y + 8 };
}"""


def open_gold(page):
    page.get_by_role("link", name="Gold", exact=True).click()


def test_run_a_system_read_its_network_and_compare_it_with_gold(lead, upload):
    upload()
    lead.get_by_label("System").select_option("baseline")
    expect(lead.get_by_role("button", name="Run baseline")).to_be_visible()
    lead.get_by_label("Use only the passages that the gold marks").check()
    lead.get_by_role("button", name="Run baseline").click()
    lead.get_by_role("link", name="Open the network").click()

    panel = lead.locator("#panel")
    lead.locator("#graph[data-drawn] .incident", has_text="bridge").click()
    expect(panel.locator(".prose")).to_contain_text(["Police shot two", "Both men shot"])
    expect(lead.locator(".incident.near")).to_contain_text("mill")
    lead.keyboard.press("ArrowUp")
    expect(panel).to_contain_text("Leads to")
    lead.keyboard.press("Escape")
    expect(panel).to_contain_text("The story in brief")
    lead.go_back()
    expect(lead.locator(".incident[aria-current]")).to_contain_text("mill")

    panel.get_by_role("link", name="Fire at the mill").last.click()
    expect(lead.locator(".passage.selected")).to_have_count(2)
    lead.wait_for_load_state()
    lead.keyboard.press("Escape")
    (lines := lead.locator("#graph[data-drawn] .lines")).wait_for()
    lines.click(position=lead.evaluate(START_OF_A_LINE))
    expect(panel).to_contain_text("Confidence")

    lead.get_by_role("link", name="Compare with gold").click()
    mean_cluster = lead.locator("[data-measure=mean_cluster] td")
    expect(mean_cluster).to_have_text(["1.000", "0.500", "1.000"])
    lead.get_by_label("By").select_option("topic")
    expect(mean_cluster).to_have_text(["0.500", "0.500", "1.000"])
    lead.locator(".flow a").first.click()
    expect(panel).to_contain_text("Rioters set fire")


def test_open_a_topic_search_and_save_a_picture(lead, upload):
    upload(**many_incidents(90))
    open_gold(lead)
    cards = lead.locator("#graph[data-drawn] .incident")
    lead.locator("[data-topic]").nth(2).click()
    expect(cards).to_have_count(3)
    with lead.expect_download() as saved:
        lead.get_by_role("button", name="Save the graph as PNG").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    lead.keyboard.press("/")
    lead.keyboard.type("town8")
    expect(cards).to_have_count(11)
    cards.first.click()
    expect(lead.locator("#panel")).to_contain_text("Close")
    lead.get_by_label("List", exact=True).check()
    expect(lead.locator(".listed [aria-current]")).to_be_visible()
    expect(lead.locator(".listed > li")).to_have_count(11)
    lead.reload()
    expect(lead.get_by_label("Search incidents")).to_have_value("town8")
    expect(lead.locator(".listed > li")).to_have_count(11)


def test_markup_stays_text(lead, upload):
    document = {"id": MARKUP, "title": MARKUP, "source": MARKUP, "passages": [MARKUP, MARKUP]}
    incident = {"id": MARKUP, "label": f"</script>{MARKUP}", "passages": [f"{MARKUP}#0"]}
    upload(name=MARKUP, query=MARKUP, documents=[document], gold={"incidents": [incident]})

    def shows_text(selector):
        expect(lead.locator(selector).first).to_contain_text(MARKUP)
        expect(lead.locator("#injected")).to_have_count(0)

    shows_text("h1")
    open_gold(lead)
    lead.locator("#graph[data-drawn] .incident").click()
    shows_text("#panel .prose")
    lead.locator("#panel .report a").click()
    shows_text(".marked .margin")
