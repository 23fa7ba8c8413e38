import csv
import io

import pytest
from msgspec.structs import replace
from scipy.stats import ttest_rel

from incidentweave.errors import InputError
from incidentweave.experiments.options import Plan
from incidentweave.experiments.paper import leave_one_out, run_experiment
from incidentweave.experiments.tables import Cell, Row, Table
from incidentweave.experiments.tuning import Trial, hill_climb, mean_of, values_to_try
from incidentweave.formats.table_files import as_csv, as_latex
from incidentweave.incidents.systems import SYSTEMS
from incidentweave.measures.averages import p_of_no_gain
from incidentweave.network import Network
from tests.examples import harvest_news

BASELINE = SYSTEMS["baseline"]
CORPUS = [harvest_news(seed) for seed in range(3)]


def test_no_single_change_improves_on_the_tuned_parameters():
    trials = [Trial(BASELINE, each, given_relevant=False) for each in CORPUS]

    def merit(parameters):
        return round(mean_of((trial.scores(parameters) for trial in trials), "sq_sim"), 9)

    best = hill_climb(BASELINE, trials, "sq_sim")
    changes = [{name: v} for name, values in values_to_try(BASELINE).items() for v in values]
    merits = {merit(replace(best, **change)) for change in changes}
    assert len(merits) > 1
    assert max(merits) == merit(best)


def test_a_collection_is_scored_with_parameters_tuned_without_it():
    whole = replace(CORPUS[0], gold=replace(CORPUS[0].gold.with_topics().merged_by_topic()))
    trials = [Trial(BASELINE, each, given_relevant=True) for each in (whole, *CORPUS[1:])]
    [(held_out, _)] = leave_one_out(BASELINE, trials, ["mean_cluster"])
    on_others, on_itself = (
        hill_climb(BASELINE, t, "mean_cluster") for t in (trials[1:], trials[:1])
    )
    assert held_out[0] == trials[0].scores(on_others) != trials[0].scores(on_itself)


def test_the_t_test_is_paired_and_one_tailed_over_defined_pairs():
    higher, lower = [0.5, 0.7, 0.4, 0.9], [0.4, 0.5, 0.45, 0.6]
    expected = ttest_rel(higher, lower, alternative="greater").pvalue
    assert p_of_no_gain([*higher, None], [*lower, 0.1]) == pytest.approx(expected)
    assert p_of_no_gain(higher, higher) is None


def test_an_experiment_gives_the_papers_tables_with_both_controls():
    tables = {each.key: each for each in run_experiment(CORPUS, Plan())}
    assert list(tables) == ["table-1", "table-4", "table-5", "table-6", "parameters"]
    corpus = {row.name: row.cells[0].value for row in tables["table-1"].rows}
    assert corpus["Passages"] == sum(len(each.references()) for each in CORPUS)
    assert corpus["Links"] == sum(len(each.gold.links) for each in CORPUS)
    errors = {row.name: row.cells[1].value for row in tables["table-4"].rows}
    assert errors["BoosTexter"] < 0.05
    assert tables["table-5"].columns == [
        "baseline",
        "three-stage",
        "One cluster",
        "One per article",
    ]


def test_gold_with_step_one_alone_still_gives_the_classifiers():
    flat = [replace(each, gold=Network(relevant=each.gold.relevant)) for each in CORPUS]
    assert [bool(each.rows) for each in run_experiment(flat, Plan())] == [True, True, False]


@pytest.mark.parametrize(
    ("collections", "message"),
    [
        (CORPUS[:1], "needs 2 to 100 collections"),
        ([CORPUS[0], replace(CORPUS[1], gold=None)], "harvest-1: the collection has no gold"),
        ([CORPUS[0]] * 2, "duplicate collection name"),
        ([CORPUS[0], replace(CORPUS[0], name="copy")], "share most of their articles"),
    ],
)
def test_an_experiment_that_cannot_be_fair_is_refused(collections, message):
    with pytest.raises(InputError, match=message):
        run_experiment(collections, Plan())


def test_a_table_as_csv_and_latex():
    cells = [Cell(0.12345), Cell(0.2, change=0.62, p_value=0.01), Cell(None)]
    table = Table("t", "Table 5: Systems", "p < 5%", ["a", "b", "c"], [Row("Mean_all", cells)])
    assert list(csv.reader(io.StringIO(as_csv(table)))) == [
        ["row", "a", "b", "b change", "b p", "c"],
        ["Mean_all", "0.12345", "0.2", "0.62", "0.01", ""],
    ]
    assert r"Mean\_all & 0.123 & 0.200 (+62.0\%$^*$) & -- \\" in as_latex(table)
    assert r"\caption{Systems. p $<$ 5\%}" in as_latex(table)
