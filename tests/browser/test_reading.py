from playwright.sync_api import expect

MARKUP = '<img src="x" id="injected"> & "quotes"'
CARD_POSITION = """title => {
  const cards = document.getElementById("graph")._cyreg.cy.nodes(".card");
  return cards.filter((card) => card.data("title").includes(title))[0].renderedPosition();
}"""


def test_run_the_baseline_click_an_incident_and_compare_with_gold(lead, upload):
    upload()
    lead.get_by_label("System").select_option("baseline")
    expect(lead.get_by_role("button", name="Run baseline")).to_be_visible()
    lead.get_by_label("Use only the passages that the gold marks").check()
    lead.get_by_role("button", name="Run baseline").click()
    lead.get_by_role("link", name="Open the network").click()

    graph, panel = lead.locator("#graph[data-drawn]"), lead.locator("#panel")
    graph.wait_for()
    graph.click(position=lead.evaluate(CARD_POSITION, "bridge"))
    expect(panel.locator(".prose")).to_contain_text(["Police shot two", "Both men shot"])
    lead.reload()
    expect(panel).to_contain_text("Follows from")
    lead.keyboard.press("Escape")
    expect(panel).to_contain_text("2 incidents")
    lead.go_back()
    expect(panel).to_contain_text("Follows from")

    lead.get_by_role("link", name="Compare with gold").click()
    mean_cluster = lead.locator("[data-measure=mean_cluster] td")
    expect(mean_cluster).to_have_text(["1.000", "0.500", "1.000"])
    lead.get_by_label("By").select_option("topic")
    expect(mean_cluster).to_have_text(["0.500", "0.500", "1.000"])


def test_markup_stays_text(lead, upload):
    document = {"id": MARKUP, "title": MARKUP, "source": MARKUP, "passages": [MARKUP, MARKUP]}
    incident = {"id": MARKUP, "label": f"</script>{MARKUP}", "passages": [f"{MARKUP}#0"]}
    upload(name=MARKUP, query=MARKUP, documents=[document], gold={"incidents": [incident]})

    def shows_text(selector):
        expect(lead.locator(selector).first).to_contain_text(MARKUP)
        expect(lead.locator("#injected")).to_have_count(0)

    shows_text("h1")
    lead.get_by_role("link", name="Gold", exact=True).click()
    lead.locator("#panel a.headline").click()
    shows_text("#panel .prose")
    for step, keys, selector in [
        (1, "yy", ".passage"),
        (2, "nn", "#candidates"),
        (3, "a", "#typed-link"),
    ]:
        lead.goto(f"/collections/2/step/{step}/")
        expect(lead.locator("#workbench")).to_be_visible()
        lead.keyboard.type(keys)
        shows_text(selector)
