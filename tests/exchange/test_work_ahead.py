"""A second process helps with a large import, and the result is the same whatever becomes of it."""

import multiprocessing
import os
from contextlib import closing
from functools import partial
from random import Random

import pytest

from pantheon_desktop.campaign import designs
from pantheon_desktop.exchange import imports
from pantheon_desktop.exchange.pipeline import batch
from pantheon_desktop.exchange.pipeline.planning import applying
from pantheon_desktop.exchange.pipeline.report import ImportChoices
from pantheon_desktop.exchange.pipeline.work_ahead import ENOUGH_TEXT, WorkAhead
from pantheon_desktop.exchange.vault import note_text
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.sheets import Field, Section
from pantheon_desktop.store import rows
from tests.campaign.looking import assert_sound
from tests.exchange.sources import bring_files, links_of, write

NOTE = """---
mood: sour {0}
---
Note {0} is `= this.mood`, like [[Note 1]]. #tag{0}

## GM only
The key is under stone {0}.

## Others
```dataviewjs
dv.list([{0}])
```
"""


def here_or_there(number):
    if number % 7 == 3:
        raise ValueError(number)
    return number, os.getpid()


def wait_until_ready(ahead):
    assert ahead._pipe.poll(60)


@pytest.fixture
def ahead():
    with closing(WorkAhead(50)) as ahead:
        ahead.start("os", ENOUGH_TEXT)
        wait_until_ready(ahead)
        yield ahead
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("is_killed", [False, True])
def test_each_call_gives_its_own_result_or_error_whichever_are_skipped(ahead, is_killed):
    random, makers = Random(4), set()
    results = [ahead.add(partial(here_or_there, number)) for number in range(1000)]
    for number, result in enumerate(results):
        if is_killed and number == 320:
            multiprocessing.active_children()[0].kill()
        if 500 < number < 640 or random.random() < 0.1:
            continue
        if number % 7 == 3:
            with pytest.raises(ValueError, match=f"^{number}$"):
                result()
        else:
            found, maker = result()
            assert found == number
            makers.add(maker)
    assert len(makers) == 2


def test_the_second_process_ends_quietly_when_the_first_has_gone(ahead, capfd):
    (process,) = multiprocessing.active_children()
    ahead._pipe.close()
    process.join(60)
    assert process.exitcode == 0 and not capfd.readouterr().err


def start_and_wait(self, module, _, start=WorkAhead.start):
    start(self, module, ENOUGH_TEXT)
    wait_until_ready(self)


def test_records_on_the_gms_own_sheet_are_indexed_alike_by_a_second_process(campaign, monkeypatch):
    fields = (Field("port", "reference"), Field("rig", listed=True))
    designs.save(campaign, Design("ship", "Ship", BARE, "", (Section("facts", fields),)))
    made_here, row = [], rows.record_row
    monkeypatch.setattr(rows, "record_row", lambda record: made_here.append(record) or row(record))
    monkeypatch.setattr(applying, "AT_A_TIME", 4)
    monkeypatch.setattr(WorkAhead, "start", start_and_wait)
    ships = {f"Ship {n}.md": f"---\nport: '[[Ion]]'\nrig: lateen\n---\nHull{n}" for n in range(30)}
    bring_files(campaign, {f"Ships/{name}": text for name, text in ships.items()} | {"Ion.md": "A port."})
    assert campaign.read.count("ship") == 30 and len(made_here) < 30
    assert links_of(campaign, "Ship 29") == ["Ion"]
    assert_sound(campaign.path)


def test_a_vault_is_planned_alike_with_a_second_process(campaign, tmp_path, monkeypatch):
    def planned():
        plan = imports.prepare(campaign, [vault], ImportChoices())
        return [(r.name, r.body, r.tags, r.fields) for r in plan.added], plan.report.text()

    vault = write(tmp_path / "Vault", {f"Note {number}.md": NOTE.format(number) for number in range(60)})
    alone, made_here = planned(), []
    tidy = note_text.hide_and_tidy
    monkeypatch.setattr(note_text, "hide_and_tidy", lambda *given: made_here.append(given) or tidy(*given))
    monkeypatch.setattr(batch, "NOTES_AT_ONCE", 7)
    monkeypatch.setattr(WorkAhead, "start", start_and_wait)
    assert planned() == alone and len(made_here) < 60
    body = alone[0][-1][1]
    assert "is sour 9" in body and "> The key is under stone 9." in body and "it is JavaScript" in alone[1]
    assert not multiprocessing.active_children()
