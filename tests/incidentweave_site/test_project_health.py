import re

import pytest
from django.core.management import call_command
from drf_spectacular.generators import SchemaGenerator

from incidentweave.commands import COMMANDS
from incidentweave.formats.collection_json import decode_collection
from incidentweave.incidents.systems import SYSTEMS
from incidentweave_site.cli import SITE_COMMANDS
from tools.checks import ROOT


def doc(name):
    return (ROOT / "docs" / name).read_text()


MANUAL = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out


def test_the_schema_is_valid_and_the_docs_list_its_routes(capsys):
    call_command("spectacular", "--validate", "--fail-on-warn")
    for path in SchemaGenerator().get_schema(public=True)["paths"]:
        assert f"`{re.sub(r'{.*?}', '{id}', path.removeprefix('/api/'))}`" in MANUAL


@pytest.mark.parametrize("command", [*COMMANDS, *SITE_COMMANDS])
def test_the_docs_list_each_command(command):
    assert f"`{command}" in MANUAL


def test_the_docs_list_each_setting_and_parameter():
    sources = "".join(path.read_text() for path in (ROOT / "incidentweave_site").rglob("*.py"))
    assert all(name in doc("commands.md") for name in re.findall(r"INCIDENTWEAVE_\w+", sources))
    for system in SYSTEMS.values():
        for name, schema in system.parameter_schema().items():
            assert f"| `{name}` | {schema['default']} |".replace(".0 |", " |") in doc(
                "threading.md"
            )


def test_the_library_example_runs_on_the_example_file(tmp_path, monkeypatch, capsys):
    content = re.findall(r"```json\n(.*?)```", doc("formats.md"), re.DOTALL)[0]
    name = decode_collection(content.encode()).name
    monkeypatch.chdir(tmp_path)
    (tmp_path / f"{name}.json").write_text(content)
    exec(re.findall(r"```python\n(.*?)```", doc("commands.md"), re.DOTALL)[0], {})
    assert 0 < float(capsys.readouterr().out) <= 1
