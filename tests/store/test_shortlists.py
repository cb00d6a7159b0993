from contextlib import suppress
from random import Random

import pytest

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.records import Record, new_id
from pantheon_desktop.store import schema
from tests.helpers import add, change


def assert_wounded_are_found(campaign, sheet):
    everything = schema.all_records(campaign.read)
    wounded = {r.id for r in everything if r.sheet == sheet and "wound" in r.fields and not r.trashed}
    assert {r.id for r in campaign.read.with_any("character", sheet, ["wound"])} == wounded
    assert {(r.kind, r.sheet) for r in everything} <= set(campaign.read.kinds_and_sheets())


@pytest.mark.parametrize(("seed", "most_written"), [(1, 2000), (2, 2000), (3, 4)])
def test_a_second_look_misses_nothing_whatever_happened_since(campaign, monkeypatch, seed, most_written):
    monkeypatch.setattr("pantheon_desktop.store.shortlists.MOST_WRITTEN", most_written)
    random, people = Random(seed), [add(campaign, "character", f"Hero {at}") for at in range(4)]
    sheet = people[0].sheet
    with Campaign.open(campaign.path, write=False) as other:
        for _ in range(40):
            someone, fields = random.choice(people), {"wound": random.choice((1, None))}
            match random.randrange(5):
                case 0:
                    change(campaign, someone, fields=fields, trashed=random.random() < 0.3)
                case 1:
                    change(campaign, someone, fields=fields)
                    assert_wounded_are_found(campaign, sheet)
                    campaign.undo()
                    campaign.redo() if random.random() < 0.5 else add(campaign, "place", "Ion")
                case 2:
                    with suppress(ZeroDivisionError), campaign.edit("Fail") as edit:
                        records.update(edit, someone.id, fields)
                        assert_wounded_are_found(campaign, sheet)
                        raise ZeroDivisionError
                case 3:
                    with campaign.edit("Import") as edit:
                        edit.add_new([Record(new_id(), "character", sheet, "New", fields={"wound": 2})])
                case 4:
                    add(campaign, random.choice(campaign.kinds), "Another")
            assert_wounded_are_found(campaign, sheet)
            assert_wounded_are_found(other, sheet)
