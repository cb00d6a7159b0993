import re
import shlex

from click.testing import CliRunner

from pantheon_desktop.cli.commands import COMMANDS
from pantheon_desktop.cli.main import pantheon
from tests.paths import DOCS


def commands_in(page):
    return [
        shlex.split(line, comments=True)
        for line in re.findall(r"(?m)^pantheon (.+)$", page.read_text("utf-8"))
    ]


def test_the_manual_shows_every_command_and_they_all_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = commands_in(DOCS / "command-line.md")
    assert {line[0] for line in lines} == COMMANDS.keys()
    lines += [line for page in sorted(DOCS.glob("*.md")) for line in commands_in(page) if line not in lines]
    for line in lines:
        result = CliRunner().invoke(pantheon, line, catch_exceptions=False)
        assert result.exit_code == 0 and result.stdout, line
