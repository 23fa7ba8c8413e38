import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from incidentweave.errors import located_in
from incidentweave.formats.labels_csv import Labels, read_labels
from incidentweave.measures.agreement import Interval, measure_agreement, why_undefined
from incidentweave.measures.tallies import tally_ratings
from incidentweave.text.phrasing import counted

_PAIRS_SHOWN = 50
_LABELS_SHOWN = 12


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "labels", metavar="LABELS.csv", type=Path, help="with the columns item, annotator, label"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> None:
    labels = read_labels(arguments.labels)
    with located_in(arguments.labels):
        report = _report(labels, abs(arguments.seed))
    print(json.dumps(report) if arguments.json else _as_text(report))


def _report(labels: Labels, seed: int) -> dict[str, Any]:
    names = sorted(labels)
    agreement = measure_agreement(tally_ratings([labels[name] for name in names], seed))
    fleiss, alpha = agreement.fleiss, agreement.krippendorff
    counts = Counter(label for own in labels.values() for label in own.values())
    missing = counts.pop(None, 0)
    return {
        "fleiss_kappa": fleiss.kappa,
        "fleiss_kappa_interval": fleiss.interval,
        "krippendorff_alpha": alpha.alpha,
        "krippendorff_alpha_interval": alpha.interval,
        "raw_agreement": fleiss.observed,
        "raw_agreement_interval": fleiss.observed_interval,
        "undefined_because": why_undefined(fleiss.items) if fleiss.kappa is None else None,
        "items": fleiss.items + fleiss.left_out,
        "items_used": fleiss.items,
        "items_left_out": fleiss.left_out,
        "annotators": len(names),
        "labels": dict(sorted(counts.items())),
        "missing_labels": missing,
        "cohen_kappa": [
            {"first": names[first], "second": names[second], **asdict(kappa)}
            for (first, second), kappa in agreement.cohen.items()
        ],
    }


def _as_text(report: dict[str, Any]) -> str:
    labels = Counter(report["labels"]).most_common(_LABELS_SHOWN)
    pairs = sorted(report["cohen_kappa"], key=lambda pair: -pair["items"])
    lines = [
        f"{counted(report['annotators'], 'annotator')}; {counted(report['items_used'], 'item')} "
        f"used, and {report['items_left_out']:,} left out for having fewer than two labels",
        f"Labels: {', '.join(f'{name} ({count:,})' for name, count in labels)}; "
        f"{report['missing_labels']:,} blank or unsure",
        "",
        f"{'':<26}{'value':>9}  95% interval",
        *(
            _line(name, report[key], report[f"{key}_interval"])
            for name, key in [
                ("Fleiss' kappa", "fleiss_kappa"),
                ("Krippendorff's alpha", "krippendorff_alpha"),
                ("Raw agreement", "raw_agreement"),
            ]
        ),
        *filter(None, [report["undefined_because"]]),
        "",
        "Cohen's kappa",
    ]
    for pair in pairs[:_PAIRS_SHOWN]:
        line = _line(f"{pair['first']} and {pair['second']}", pair["kappa"], pair["interval"])
        why = f". {why_undefined(pair['items'])}" if pair["kappa"] is None else ""
        lines.append(f"{line:<54}{pair['items']:,} used, {pair['left_out']:,} left out{why}")
    if len(pairs) > _PAIRS_SHOWN:
        lines.append(f"--json also lists the {len(pairs) - _PAIRS_SHOWN:,} pairs with fewer items.")
    return "\n".join(lines)


def _line(name: str, value: float | None, interval: Interval) -> str:
    figure = "undefined" if value is None else f"{value:.4f}"
    return f"{name:<26}{figure:>9}  " + ("{:.3f} to {:.3f}".format(*interval) if interval else "")
