import re
import shlex
from pathlib import Path

from click.testing import CliRunner

from pantheon_desktop.cli import COMMANDS
from pantheon_desktop.cli.main import pantheon

MANUAL = Path(__file__).parents[2] / "docs" / "command-line.md"


def test_the_manual_shows_every_command_and_they_all_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [shlex.split(line) for line in re.findall(r"(?m)^pantheon (.+)$", MANUAL.read_text("utf-8"))]
    assert {line[0] for line in lines} == COMMANDS.keys()
    for line in lines:
        result = CliRunner().invoke(pantheon, line, catch_exceptions=False)
        assert result.exit_code == 0 and result.stdout, line
