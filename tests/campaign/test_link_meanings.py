"""In any run of operations, no link changes whom it means, and players gain no hidden fact.

Every link that is written follows a tag of its own, by which the model finds it again. OPERATION_RUNS sets a
longer run.
"""

import os
import re
from collections import Counter, defaultdict
from random import Random

import pytest
from msgspec.structs import replace

from pantheon_desktop.campaign import merging, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.links import link_for
from pantheon_desktop.campaign.maintenance import purging
from pantheon_desktop.campaign.players.players_campaign import PlayersCampaign
from pantheon_desktop.exchange import imports
from pantheon_desktop.exchange.pipeline.planning import applying
from pantheon_desktop.exchange.pipeline.report import ON_CLASH, ImportChoices
from pantheon_desktop.markup.links import Link, parse_link
from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.store.maintenance.checking import all_records
from tests.audience.world import known
from tests.campaign.looking import assert_sound, visible
from tests.helpers import add, change

RUNS = int(os.environ.get("OPERATION_RUNS", 6)) * 2
STEPS = 90
NAMES = ("Mara", "Duke Orsino", "The Mask", "Ion", "Bors")
TAGGED = re.compile(r"(T\d+) \[\[([^\[\]]+)\]\]")
HUSHED = re.compile(r"Hush\d+x")  # a name that is used once, so that it can be traced
WEIGHTS = {
    "add": 3,
    "write": 6,
    "erase": 1,
    "rename": 4,
    "alias": 2,
    "share": 3,
    "merge": 1,
    "trash": 2,
    "restore": 2,
    "purge": 1,
    "import_notes": 1,
    "go_back": 2,
    "undo_one": 6,
}
LOOKING_BACK = ("undo_one", "go_back")


def texts(record):
    return f"{record.body} {record.fields}"


class Story:
    def __init__(self, folder, seed):
        self.folder, self.random, self.count = folder, Random(seed), 0
        self.campaign = Campaign.create(folder / "Story.pantheon", "pantheon")
        self.campaign.read.connection.execute("PRAGMA synchronous = OFF")
        self.meant = {}  # by tag: whom the link led to when it was written, if anyone
        self.led_to = {}  # by record and tag: whom it last led to
        self.heirs = defaultdict(set)  # whom each record has ever been merged into
        self.called = defaultdict(set)  # every name that each has had
        self.known, self.public = set(), set()  # the traceable names that players know; the shared records
        self.may_tell = False  # The GM has just written or brought back words on purpose.
        self.writings, self.worked = set(), Counter()

    def one(self, options):
        if not (options := list(options)):
            raise UserError("There is nothing to act on.")
        return self.random.choice(options)

    def flag(self):
        return self.random.random() < 0.5

    def number(self):
        self.count += 1
        return self.count

    def name(self):
        return f"Hush{self.number()}x" if self.random.random() < 0.3 else self.one(NAMES)

    def record(self):
        """Records are chosen by age, since their ids are not seeded."""
        ids = self.campaign.read.select("SELECT id FROM records WHERE NOT trashed ORDER BY number")
        every = (self.campaign.record(key) for (key,) in ids)
        return self.one(record for record in every if record.kind in ("note", "character", "place"))

    def trashed(self):
        return self.one(self.campaign.read.select("SELECT id FROM records WHERE trashed ORDER BY number"))[0]

    def link(self):
        """Write a link in each way that a GM can."""
        target = self.record()
        own, other = link_for(self.campaign.read, target), self.one(sorted(self.called[target.id]))
        return self.one(
            [own, own, replace(own, label=other), replace(own, label="him"), Link(self.one(NAMES))]
        )

    def add(self):
        add(self.campaign, self.one(("note", "character", "place")), self.name(), shared=self.flag())

    def write(self):
        record, tag, link = self.record(), f"T{self.number()}", self.link()
        self.meant[tag] = getattr(self.campaign.read.resolve(link), "id", None)
        words, self.may_tell = f"{tag} {link.source()}", True
        if self.random.random() < 0.2:
            change(self.campaign, record, {"unlisted": f"{record.fields.get('unlisted', '')} MARK {words}"})
        else:
            dressed = self.one((words, words, f"%%MARK {words}%%", f"> [!secret]\n> MARK {words}"))
            change(self.campaign, record, body=f"{record.body}\n\n{dressed}", scope=record.id)
        self.writings.add(self.campaign.journal.position())

    def erase(self):
        record = self.record()
        change(self.campaign, record, body=record.body.rpartition("\n\n")[0], scope=record.id)
        self.writings.add(self.campaign.journal.position())

    def rename(self):
        change(self.campaign, self.record(), name=self.name())

    def alias(self):
        change(self.campaign, self.record(), aliases=(self.name(),) if self.random.random() < 0.7 else ())

    def share(self):
        record = self.record()
        change(self.campaign, record, shared=not record.shared)

    def merge(self):
        merged, kept = self.record(), self.record()
        merging.merge(self.campaign, merged.id, kept.id)
        self.heirs[merged.id].add(kept.id)

    def trash(self):
        chosen = dict.fromkeys(self.record().id for _ in range(self.one((1, 1, 2))))
        records.change_all(self.campaign, "Trash", list(chosen), trashed=True)

    def restore(self):
        records.change_all(self.campaign, "Restore", [self.trashed()], trashed=False)

    def purge(self):
        doomed, path, until = self.trashed(), self.campaign.path, self.campaign.journal.position() // 2
        self.campaign.close()
        purging.purge_trash(path, [doomed], False)
        if self.flag():
            purging.purge_history(path, until, False, False)
        self.campaign = Campaign.open(path)
        self.campaign.read.connection.execute("PRAGMA synchronous = OFF")

    def import_notes(self):
        (folder := self.folder / f"Vault {self.number()}").mkdir()
        first, second = self.random.sample(NAMES, 2)
        self.meant[tag := f"T{self.number()}"] = None
        (folder / f"{first}.md").write_text(f"{tag} [[{second}]]", "utf-8")
        (folder / f"{second}.md").write_text(f"---\naliases: [{self.one(NAMES)}]\n---\nWords.", "utf-8")
        plan = imports.prepare(self.campaign, [folder], ImportChoices(on_clash=self.one(ON_CLASH)))
        applying.apply(self.campaign, plan)
        self.writings.add(self.campaign.journal.position())
        self.may_tell = True
        for arrival in (record for record in plan.records if record.name == second):
            self.meant[tag] = arrival.id

    def go_back(self):
        versions = past.versions(self.campaign, self.record().id)
        past.restore(self.campaign, self.one(version.after for version in versions if version.after))

    def undo_one(self):
        step = self.one(self.campaign.journal.history(self.one((2, 6, 20))))
        self.may_tell = step.id in self.writings or step.label.startswith("Restore an earlier")
        self.campaign.replay(step)

    def play(self, operation=None):
        operation = operation or self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))[0]
        self.may_tell, before = False, visible(self.campaign)
        try:
            getattr(self, operation)()
        except FileError:
            raise
        except UserError:
            assert visible(self.campaign) == before
            return
        self.worked[operation] += 1
        everyone = {record.id: record for record in all_records(self.campaign.read)}
        for record in everyone.values():
            self.called[record.id] |= {record.name, *record.aliases}
        self.check_meanings(everyone, operation)
        self.check_players(everyone, operation)

    def line_of(self, record_id):
        line = {record_id}
        while more := {heir for key in line for heir in self.heirs[key]} - line:
            line |= more
        return line

    def check_meanings(self, everyone, operation):
        led_to = {}
        for record in everyone.values():
            for tag, inside in TAGGED.findall(texts(record)):
                found = getattr(self.campaign.read.resolve(parse_link(inside)), "id", None)
                earlier = self.led_to.get((record.id, tag))
                where = f"{tag} [[{inside}]] in {record.name}, after {operation}"
                if self.meant[tag]:
                    line = self.line_of(self.meant[tag])
                    is_away = any(key not in everyone or everyone[key].trashed for key in line)
                    # A purged record is as if it had never been, so its name is free again.
                    is_free = not line <= everyone.keys()
                    assert found in line or (is_away and not found) or is_free, where
                if earlier in everyone and operation not in ("merge", *LOOKING_BACK):
                    assert found == (None if everyone[earlier].trashed else earlier), where
                led_to[record.id, tag] = found or (None if operation in LOOKING_BACK else earlier)
        self.led_to = led_to

    def check_links_of(self, read, real_ids):
        for record in read.records():
            assert "MARK" not in texts(record)
            for tag, inside in TAGGED.findall(texts(record)):
                target = read.resolve(link := parse_link(inside))
                assert target, (tag, inside)
                assert link.words in (target.name, "him") or not any(
                    link.words in self.called[key] for key in real_ids(tag)
                ), f"{tag} [[{inside}]] leads players to {target.name}"

    def check_players(self, everyone, operation):
        world = known(self.campaign)
        self.check_links_of(world, lambda tag: [to for (_, own), to in self.led_to.items() if own == tag])
        public = {key for key, record in everyone.items() if record.shared and not record.trashed}
        told = set(HUSHED.findall(repr(world.records())))
        meant = [everyone[key].name for key in public] + [
            texts(everyone[key]) for key in public - self.public
        ]
        if not self.may_tell:
            assert told <= self.known | set(HUSHED.findall(" ".join(meant))), operation
        self.known |= told
        self.public = public

    def check_players_view(self):
        with PlayersCampaign(self.campaign) as view:
            view.fill()
            self.check_links_of(
                view.read, lambda tag: [to for (_, own), to in self.led_to.items() if own == tag]
            )
            for record in view.read.records():
                for tag, inside in TAGGED.findall(record.body):
                    assert view.read.resolve(parse_link(inside)).id == self.led_to[record.id, tag]


@pytest.mark.parametrize("seed", range(RUNS))
def test_links_keep_their_meaning_and_their_secrets(tmp_path, seed):
    story = Story(tmp_path, seed)
    try:
        for operation in ["add"] * 4 + ["write"] * 6 + [None] * STEPS:
            story.play(operation)
        story.check_players_view()
        assert len(story.worked) >= len(WEIGHTS) - 3, story.worked
        assert_sound(story.campaign.path)
    finally:
        story.campaign.close()
