"""The reference pages and the code name the same things."""

import re
from argparse import ArgumentParser
from importlib import import_module

import pytest
from drf_spectacular.generators import SchemaGenerator

from benchmarks import NAMES as BENCHMARKS
from incidentweave.commands import COMMANDS
from incidentweave.incidents.systems import SYSTEMS
from incidentweave.measures.comparison import MEASURES_BY_KEY
from incidentweave_site.cli import SITE_COMMANDS
from tests.docs.manual import PAGES, page
from tools.checks import ROOT

MANUAL = "".join(each.text for each in PAGES if each.name.startswith("docs/"))
OPTION = r"--[a-z][a-z-]*"


def test_each_api_route_is_listed():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    routes = [re.sub(r"{.*?}", "{id}", path.removeprefix("/api/")) for path in paths]
    assert [route for route in routes if f"`{route}`" not in MANUAL] == []


@pytest.mark.parametrize("command", SITE_COMMANDS)
def test_each_site_command_is_listed(command):
    assert re.search(rf"^\| `{command}[ `]", page("docs/commands.md").text, re.M)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_file_command_has_an_example_and_exactly_its_options(command):
    section = page("docs/commands.md").text.partition(f"\n### {command}\n")[2].partition("\n#")[0]
    assert f"\n./run {command} " in section
    parser = ArgumentParser(add_help=False)
    import_module(f"incidentweave.commands.{command.replace('-', '_')}").add_arguments(parser)
    prose = re.sub(r"```.*?```", "", section, flags=re.DOTALL)
    assert set(re.findall(OPTION, prose)) == set(re.findall(OPTION, parser.format_usage()))


def test_each_benchmark_that_is_named_exists():
    assert set(re.findall(r"\./run bench ([a-z]+)", MANUAL)) <= set(BENCHMARKS)


def test_each_setting_is_listed():
    sources = "".join(path.read_text() for path in (ROOT / "incidentweave_site").rglob("*.py"))
    settings = page("docs/settings.md").text
    names = set(re.findall(r"INCIDENTWEAVE_\w+|DATABASE_URL", sources))
    assert {name for name in names if name not in settings} == set()


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_each_threading_system_has_its_limit_and_parameters(system):
    text = page("docs/threading.md").text
    assert re.search(rf"^\| \[?`{system.name}`.*\| {system.max_passages:,} \|$", text, re.M)
    for name, schema in system.parameter_schema().items():
        assert f"| `{name}` | {schema['default']} |".replace(".0 |", " |") in text


def test_each_score_is_defined():
    assert [key for key in MEASURES_BY_KEY if f"`{key}`" not in page("docs/methods.md").text] == []


def test_the_library_has_each_name_that_is_listed():
    rows = re.findall(r"^\| `([\w.]+)` \| (.*?) \|", page("docs/library.md").text, re.M)
    assert rows
    for module, names in rows:
        found = vars(import_module(f"incidentweave.{module}"))
        assert [name for name in re.findall(r"\w+", names) if name not in found] == []


def test_the_readme_quotes_the_benchmarks():
    scores = re.findall(r"\b0\.\d+", page("README.md").text)
    assert scores and all(score in page("docs/benchmarks.md").text for score in scores)
