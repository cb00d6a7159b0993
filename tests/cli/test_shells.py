"""The command in a process of its own, as a shell or a script runs it."""

import os
import subprocess
import sys

import pytest

from tests.paths import ROOT


@pytest.fixture
def pantheon(campaign):
    def run(verb, *arguments):
        done = subprocess.run(
            [sys.executable, "-m", "pantheon_desktop", verb, campaign.path.name, *arguments],
            cwd=campaign.path.parent,
            env=os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)},  # as a pipe on Windows
            capture_output=True,
        )
        return (done.stdout + done.stderr).decode()

    campaign.close()
    return run


def test_piped_output_is_utf8(pantheon):
    pantheon("add", "note", "Łódź")
    assert "Łódź" in pantheon("list")
    assert "“Ὀδυσσεύς”" in pantheon("show", "Ὀδυσσεύς")


def test_wildcards_stand_for_files_in_an_import_and_nowhere_else(pantheon, tmp_path):
    for name in ("Harbour", "Lighthouse"):
        (tmp_path / f"{name}.md").write_text("By the sea.")
    pantheon("import", "*.md")
    pantheon("add", "note", "Test*")
    listed = pantheon("list")
    assert all(name in listed for name in ("Harbour", "Lighthouse", "Test*"))
