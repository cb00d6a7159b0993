"""Dice, markup, queries, field values and sheet files, fuzzed with caps on memory and on each input's CPU time.

`python -m tests.test_fuzzing COUNT [SEED]` is a longer run.
"""

import json
import re
import signal
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from pantheon_desktop.campaign import designs, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.live.texts import LiveTexts
from pantheon_desktop.dice import notation, odds
from pantheon_desktop.dice.in_text import find_dice
from pantheon_desktop.dice.sources import RandomDice, typed_or_random
from pantheon_desktop.exchange.pipeline.texts.dataview import live_lists
from pantheon_desktop.markup import mentions, secrets
from pantheon_desktop.markup.blocks import parse_blocks
from pantheon_desktop.markup.lines import StyledLines
from pantheon_desktop.markup.links import find_links, plain_words, rewrite_links
from pantheon_desktop.markup.live import filled, live_lines, query_in
from pantheon_desktop.markup.query import parse_query
from pantheon_desktop.markup.sections import section
from pantheon_desktop.model.designs import build
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.sheets import load_sheet, sheet_ids
from pantheon_desktop.model.values import fits, show_value
from pantheon_desktop.rules.reading import read_sheet
from pantheon_desktop.rules.systems import GAMES
from pantheon_desktop.rules.systems.freeform import OLD_SCHOOL
from pantheon_desktop.store.index import search_text
from tests.paths import ROOT

MOST_BYTES = 2**30
MOST_SECONDS = 3  # Linear work on the longest input takes a tenth of that, and quadratic work far more.
LONGEST = 100_000
ODD = [
    "\0",
    "\r",
    "\t",
    " ",
    "  ",
    "\n",
    "\u2029",
    "\u202e",
    "\u0301",
    "😀",
    "Ζεύς",
    "月",
    "²",
    "٣",
    "İ",
    "\\",
    "a",
    "&",
]
DICE = [
    *"d0126()+-*/×−!%,. ",
    "d6",
    "2d20",
    "kh",
    "kl1",
    "dl",
    "d66",
    "d%",
    "999",
    "1000000",
    "9" * 30,
    "dF",
    "1d1!",
]
MARKUP = [
    *"[]()|#^*_`>-!~<:=%$", "[[", "]]", "[[Ion]]", "[[Ion|", "![[", "%%", "%%plugin", "```", "```\n", "\n\n",
    "> ", "\n> ", "**", "> [!secret]\n", "> [!read-aloud]", "[!", "- ", "- [ ] ", "1. ", "\n    ", "# ", "2d6",
    "\n|a|b|\n|-|-|\n", "|-", "<b>", "<!--", "![](picture:", "](", "http://", "&#", "[^1]", "---\n",
    "%%live-list ", "\n%%live-list a %%\n", "\n![[Ion]]\n", "\n![[Ion#",
]  # fmt: skip
QUERIES = [
    *'()"“|-:=~<>,.%', "!=", ">=", " OR ", " AND ", "kind:", "tag:", "has:", "links:", "linkedfrom:", "sort:", "show:",
    "limit:", "heading:", "this", "this.name", "name", "strength", "faction", "date", "folder", ".first", "[[Ion]]",
    "[[", "3", "9" * 30, "place", " ", " ",
]  # fmt: skip
DATAVIEW = [
    *'()[]"!-+=,<', " ", " FROM ", " WHERE ", " SORT ", " LIMIT ", " AS ", " AND ", " OR ", "contains(", "link(",
    "outgoing(", "this.file.link", "file.name", "tags", '"x"', "#a", "[[]]", "[[Ion]]", "0", "%%", "\n```dataview\n",
]  # fmt: skip
VALUES = [
    *"0129-−+,.;|/ ",
    "1,000",
    "9" * 40,
    "1e9",
    "yes",
    "[[",
    "]]",
    "[[Ion]]",
    "Ion",
    "January",
    "BC",
    "d6",
    "f" * 24,
]


def made_of(random, pieces):
    """Short and mixed, or now and then a few pieces over and over, which is what makes a parser crawl."""
    pieces = [*pieces, *pieces, *ODD]
    text = "".join(random.choices(pieces, k=random.randrange(random.choice((6, 40)))))
    if random.random() < 0.04:
        motif = "".join(random.choices(pieces, k=random.randint(1, 3)))
        return text + motif * (random.choice((150, LONGEST)) // len(motif)) + random.choice(pieces)
    return text


def nearly_dice(random, depth=0):
    """Notation that is well formed but for its numbers. Mere noise is nearly all refused at its first sign."""
    count, sides, kept = (
        random.choice(("", "0", "1", "2", "3", "6", "20", "999", "1000000")) for _ in range(3)
    )
    if depth < 4 and random.random() < 0.4:
        return f"({nearly_dice(random, depth + 1)}{random.choice('+-*/')}{nearly_dice(random, depth + 1)})"
    return random.choice(
        (count, f"d{sides}", f"{count}d{sides}{random.choice(('', '!', f'kh{kept}', f'!dl{kept}'))}")
    )


def dice(text, random, campaign):
    with suppress(UserError):
        typed_or_random(text)
    node = notation.parse(text)
    total = notation.roll(node, RandomDice(1)).total
    chances = odds.notation_odds(node, 20_000)
    assert total in chances and sum(chances.values()) == 1


def markup(text, random, campaign):
    for read in (parse_blocks, find_links, plain_words, secrets.public_text, mentions.flattened, search_text):
        read(text)
    parse_blocks(secrets.as_secret(text))
    filled(text, str.upper, secrets.without_secrets)
    section(text, "Ion")
    list(find_dice(text))
    StyledLines(text)[0]
    list(mentions.unlinked_mentions(text, {"ion"}))
    assert rewrite_links(text, lambda link: link) == text


def values(text, random, campaign):
    sheet = load_sheet(random.choice(sorted(sheet_ids())))
    field = random.choice(list(sheet.fields.values()))
    campaign.read.search.names(text)
    campaign.calendar.day_of(text)
    value = records.parse_field(campaign, field, text)
    assert value is None or fits(field, value)
    show_value(value)
    read_sheet(sheet, {field.key: value}, campaign.rules)


def queries(text, random, campaign):
    ion = campaign.read.named("Ion") or [records.add(campaign, "place", "Ion")]
    with suppress(UserError):
        campaign.read.table("place", text)
    with suppress(UserError):
        campaign.read.search.everything(text, 5)
    LiveTexts(campaign.read).listed(campaign.record(ion[0].id), text)


def dataview(text, random, campaign):
    lists = live_lists(f"```dataview\n{random.choice(('LIST', 'TABLE', 'LIST WHERE'))} {text}\n```\n")
    assert not secrets.without_secrets(lists)
    for line in live_lines(lists):
        parse_query(query_in(line.source))


def sheets(text, random, campaign):
    """The old-school sheet's file, with one value or one stretch of its text replaced."""
    source = OLD_SCHOOL.read_text("utf-8")
    start, end = random.choice([match.span() for match in re.finditer(r'"[^"]*"(?!:)|[0-9]+|true', source)])
    junk = random.choice((json.dumps(text), json.dumps(text), text, "-1", "9" * 12, "null", "[]"))
    (path := campaign.path.with_name("sheet")).write_text(source[:start] + junk + source[end:], "utf-8")
    design = designs.read_file(path)
    designs.check_for(SimpleNamespace(system_id="freeform", game=GAMES["freeform"]), design)
    sheet = build("fuzzed", design)
    read_sheet(sheet, sheet.defaults(), campaign.rules)


def main(count, seed):
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, Campaign.create(Path(folder, "x"), "pantheon") as campaign:
        failures = 0
        for parser, pieces in (
            (dice, DICE),
            (markup, MARKUP),
            (values, VALUES),
            (queries, QUERIES),
            (dataview, DATAVIEW),
            (sheets, [*DICE, *VALUES, "{", "}", "strength"]),
        ):
            random, accepted, slowest = Random(f"{seed} {parser.__name__}"), 0, 0.0
            for _ in range(count):
                text = (
                    nearly_dice(random)
                    if parser is dice and random.random() < 0.7
                    else made_of(random, pieces)
                )
                began = time.process_time()
                signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
                try:
                    with suppress(UserError):
                        parser(text, random, campaign)
                        accepted += 1
                except (Exception, KeyboardInterrupt) as error:
                    failures += 1
                    where = traceback.extract_tb(error.__traceback__)[-1]
                    print(f"{parser.__name__}: {error!r:.80} in {where.name} on {text[:60]!r}…{text[-30:]!r}")
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
                slowest = max(slowest, time.process_time() - began)
            print(f"{parser.__name__}: {count} inputs, {accepted} accepted, the slowest in {slowest:.2f} s")
    sys.exit(bool(failures))


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_no_input_crashes_or_hangs_a_parser():
    command = [sys.executable, "-m", "tests.test_fuzzing", "500"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stdout + run.stderr


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
