"""Every import parser, on damaged and hostile input. FUZZ_RUNS and FUZZ_SEED ask for a longer or another run."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.model.errors import UserError
from tests.exchange.calendars.files import FULL_CALENDARIUM, FULL_FANTASY, IN_VAULT
from tests.exchange.foundry.test_journals import OLD, TOWN, lines
from tests.exchange.html.test_pages import GOOGLE
from tests.exchange.kanka.exports import EXPORT
from tests.exchange.leaflet.test_leaflet import VAULT
from tests.exchange.notion import exports as notion
from tests.exchange.sources import bring, png, send, workbook, write, zipped
from tests.exchange.spreadsheet.test_spreadsheets import AZGAAR, CLEAN, ROWS
from tests.exchange.stat_blocks import bestiary
from tests.exchange.test_contract import SOURCES
from tests.exchange.vault.test_vaults import QUERY, SELENE
from tests.exchange.word.documents import GAZETTEER
from tests.paths import ROOT

RUNS, SEED = int(os.environ.get("FUZZ_RUNS", 200)), int(os.environ.get("FUZZ_SEED", 0))
MOST_SECONDS, MOST_MEMORY = 5, 1 << 30  # of processor time for one input, and for the whole run
KANKA = "kanka.zip"  # One of its files is damaged, so that the others still refer to that one.
MARKS = [
    *"[]{}()<>|#*`%\"',;:!-=&@\\\n\r\t\0 019",
    "[[",
    "]]",
    "![[",
    "](",
    "%%",
    "```",
    "---\n",
    "> ",
    "\n\n",
]
MARKS += [
    "null",
    "true",
    "1e999",
    "NaN",
    "\\ud800",
    "json:",
    "%%plugin\n",
    "## GM Notes\n",
    "9" * 30,
    "<%",
    "`=",
    "é",
]
ARCHIVES = {"a.docx": GAZETTEER, "notion.zip": notion.MARKDOWN, "notion html.zip": notion.HTML}
ARCHIVES["plugins.zip"] = VAULT | {
    IN_VAULT: FULL_CALENDARIUM,
    "Raid.md": "---\nfc-date: 212-Reap-3\nfc-end: {year: 212, month: 4, day: 1}\n---\n",
    "Events/War.md": "---\nstartdate: 3 Thaw -12 PR\nenddate: 4 Frost\nyear: 9\n---\n",
}
ODD_VALUES = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    "x",
    [],
    [[]],
    [1],
    {},
    {"a": None},
    "0" * 24,
    "settings",
    "sheet",
]


def originals(folder):
    with create_sample(folder / "Boar.pantheon", "ionian-boar") as boar:
        exported = [
            send(boar, "json", "gods.json", kind="encounter"),
            send(boar, "csv", "heroes.csv", kind="character"),
            next(send(boar, "markdown").glob("Characters/*.md")),
        ]
    files = [(name, content("busy")) for name, content, _ in SOURCES.values()]
    files += [*AZGAAR.items(), ("a.md", SELENE + QUERY), ("a.csv", CLEAN), ("a.xlsx", workbook(A=ROWS))]
    files += [("a.zip", zipped({"a.md": "![[a.png]]", "a.png": png()})), ("a.csv", "d6,Result\n1-3,a\n4-6,b")]
    files += [
        (
            "a.json",
            '{"name": "a", "formula": "1d2", "results": [{"range": [1, 2], "text": "<p>[[1d4]]</p>"}]}',
        )
    ]
    files += [("a.json", json.dumps([TOWN, OLD])), ("a.db", lines(TOWN, OLD)), (KANKA, b"")]
    files += [("a.json" if form == "json" else "a.md", text) for form, text in bestiary.TEXTS.items()]
    files += [("a.html", GOOGLE), *((name, b"") for name in ARCHIVES)]
    files += [("a.json", FULL_CALENDARIUM), ("a.json", FULL_FANTASY)]
    files += [(path.name, path.read_bytes()) for path in exported]
    return [(name, data.encode() if isinstance(data, str) else data) for name, data in files]


def with_an_odd_value(value, random):
    if not value or not isinstance(value, list | dict) or random.random() < 0.1:
        return random.choice(ODD_VALUES)
    key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = with_an_odd_value(value[key], random)
    return value


def damaged(name, data, random):
    if name == KANKA:
        names = [member for member in EXPORT if member.endswith(".json")]
        [member] = random.choices(names, [len(EXPORT[member]) for member in names])
        return zipped(EXPORT | {member: damaged(member, EXPORT[member].encode(), random)})
    if members := ARCHIVES.get(name):
        names = [member for member, content in members.items() if isinstance(content, str)]
        [member] = random.choices(names, [len(members[member]) for member in names])
        return zipped(members | {member: damaged(member, members[member].encode(), random)})
    if name.endswith(".xml") and random.random() < 0.8:  # It stays well formed, and so gets past the parser.
        found = random.choice(list(re.finditer(rb'(?<=")[^"<> ]*(?="[ />])|(?<=>)[^<>]+|<[^<>]*/>', data)))
        return (
            data[: found.start()]
            + str(random.choice([*ODD_VALUES, "%%", "[["])).encode()
            + data[found.end() :]
        )
    if name.endswith(".json") and random.random() < 0.7:
        return json.dumps(with_an_odd_value(json.loads(data), random)).encode()
    for _ in range(random.randint(1, 4)):
        at, mark = (
            random.randrange(len(data) + 1),
            "".join(random.choices(MARKS, k=random.randint(1, 3))).encode(),
        )
        piece = random.choice(
            [mark, mark, mark, mark * 3_000, random.randbytes(2), data[at : at + 30] * 3, b""]
        )
        data = data[:at] + piece + data[at + random.choice([0, 0, 1, 9, 10**6]) :]
    return data


def run(folder):
    files = originals(folder)
    with Campaign.create(folder / "Fuzz.pantheon", "pantheon") as campaign:
        for number in range(RUNS):
            random = Random(f"{SEED} {number}")
            name, data = random.choice(files)
            path = write(folder / "in", {name: damaged(name, data, random)}) / name
            print(number, name, flush=True)
            began, position = time.process_time(), campaign.journal.position()
            try:
                bring(campaign, path)
            except UserError:
                assert campaign.journal.position() == position
            assert time.process_time() - began < MOST_SECONDS
            if campaign.journal.position() != position:
                campaign.undo()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_no_input_crashes_hangs_or_fills_the_memory(tmp_path):
    command = [sys.executable, "-m", "tests.exchange.test_fuzz", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, check=False)
    assert done.returncode == 0, done.stdout[-40:] + done.stderr[-3000:]


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (30 + RUNS // 5,) * 2)
    run(Path(sys.argv[1]))
