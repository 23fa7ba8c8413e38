from tools.accessibility import pages_from, violations


def test_no_page_of_the_sample_breaks_a_rule_of_axe(lead):
    starts = ["/networks/1/?incident=quay", "/networks/1/?view=list", "/"]
    found = {path: violations(lead) for path in pages_from(lead, starts)}
    assert len(found) > 20
    assert [each for own in found.values() for each in own] == []
