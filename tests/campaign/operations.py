"""Every operation on a campaign, each with arguments drawn from a seed. Any of them may be refused."""

import io
import json
from contextlib import suppress
from random import Random

from msgspec.structs import replace
from PIL import Image

from pantheon_desktop.campaign import (
    attached_files,
    browsing,
    designs,
    joining_fields,
    kind_changes,
    merging,
    pictures,
    records,
    relations,
    templates,
)
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.live import saved_views
from pantheon_desktop.campaign.maintenance.backups import back_up
from pantheon_desktop.campaign.play import (
    adventures,
    aftermath,
    attendance,
    combat,
    devotions,
    game_sessions,
    ledgers,
    pencil,
    random_tables,
    rolls,
    standing,
)
from pantheon_desktop.campaign.players import reveals
from pantheon_desktop.campaign.world import adventure_files, clock, drafts, events, generate, maps, new_worlds
from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.exchange import imports
from pantheon_desktop.exchange.pipeline.planning import applying
from pantheon_desktop.exchange.pipeline.report import ON_CLASH, ImportChoices
from pantheon_desktop.markup.inline import picture_source
from pantheon_desktop.model.designs import BARE, Design
from pantheon_desktop.model.errors import FileError, UserError
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.sheets import Field, Section, load_sheet
from pantheon_desktop.model.standings import KEPT
from pantheon_desktop.rules.calendar import presets
from pantheon_desktop.rules.divine.ceremony import Ceremony
from pantheon_desktop.rules.worlds import WorldRequest
from tests.campaign.evening_operations import EveningOperations
from tests.campaign.world_operations import WorldOperations
from tests.exchange.calendars.files import FULL_CALENDARIUM, FULL_FANTASY
from tests.exchange.kanka.exports import EXPORT
from tests.exchange.notion import exports as notion
from tests.exchange.sources import write, zipped
from tests.exchange.stat_blocks import bestiary
from tests.exchange.word.documents import GAZETTEER

NAMES = ("Ion", "ion", "Arges", "Selene", "Ζεύς", "A|B", "月", "St. Ion", "")
PIECES = (
    "[[Ion]]",
    "[[Arges|him]]",
    "[[Selene]]",
    "😀",
    " words",
    "\n\n",
    "%%aside%%",
    "\n> [!secret]\n> Hush\n\n",
    "\n\n%%live-list links:this OR kind:item %%\n\n",
    "\n\n![[Ion]]\n\n",
    "[[Book.pdf#page=2]]",
)
TYPED = ("0", "3", "12", "yes", "Selene", "[[Ion]]", "a, b", "3 January 4", "Selene | 3; Ion | x", "")
FOREIGN_FILES = {
    "Gazetteer.docx": zipped(GAZETTEER),
    "Notion.zip": notion.download(notion.MARKDOWN),
    "Kanka.zip": zipped(
        {name: part if isinstance(part, str | bytes) else json.dumps(part) for name, part in EXPORT.items()}
    ),
    "Calendarium.json": json.dumps(FULL_CALENDARIUM),
    "Fantasy.json": json.dumps(FULL_FANTASY),
    "Newt.md": bestiary.MARKDOWN,
    "Tides.html": "<h1>Tides</h1><p>They <b>turn</b>.</p><p hidden>Hush</p>",
}


class NothingToDo(Exception):
    """The campaign has nothing that the operation could act on."""


def jpeg(random, side=24):
    encoded = io.BytesIO()
    Image.frombytes("RGB", (side, side), random.randbytes(side * side * 3)).save(encoded, "JPEG")
    return encoded.getvalue()


def pdf(random, side=24):
    encoded, page = io.BytesIO(), Image.open(io.BytesIO(jpeg(random, side)))
    page.save(encoded, "PDF", save_all=True, append_images=[page], creationDate=None, modDate=None)
    return encoded.getvalue()


class Player(WorldOperations, EveningOperations):
    """Each public method but `play` is an operation."""

    def __init__(self, campaign, seed):
        self.campaign, self.random, self.dice = campaign, Random(seed), RandomDice(seed)

    def play(self, name=None):
        with suppress(NothingToDo):
            try:
                getattr(self, name or self.random.choice(OPERATIONS))()
            except FileError:
                raise
            except UserError:
                pass

    def _one(self, options):
        if not (options := list(options)):
            raise NothingToDo
        return self.random.choice(options)

    def _record(self, *shelves):
        return self._one(self.campaign.read.records(shelves))

    def _id(self, *shelves):
        return self._record(*shelves).id

    def _flag(self):
        return self.random.random() < 0.5

    def _name(self):
        return self._one(NAMES)

    def _text(self):
        return "".join(self.random.choices(PIECES, k=self.random.randrange(5)))

    def _update(self, record, fields=None, **parts):
        with self.campaign.edit(f"Change {record.title}") as edit:
            records.update(edit, record.id, fields, **parts)

    def add(self):
        records.add(self.campaign, self._one(self.campaign.kinds), self._one(NAMES))

    def rename(self):
        self._update(self._record(), name=self._one(NAMES), aliases=(self._one(NAMES[:-1]),) * self._flag())

    def write(self):
        record = self._record()
        at = self.random.randrange(len(record.body) + 1)
        self._update(
            record, body=record.body[:at] + self._text() + record.body[at + self.random.randrange(9) :]
        )

    def fill_in(self):
        record = self._record()
        field = self._one(field for field in load_sheet(record.sheet).fields.values() if not field.locked)
        self._update(record, {field.key: records.parse_field(self.campaign, field, self._one(TYPED))})

    def change_a_house_rule(self):
        self._update(
            self.campaign.record(SETTINGS_ID),
            {"agon.wounds": self._one(("worst", None)), "divine": self._flag()},
        )

    def organise(self):
        record = self._record()
        self._update(record, parent=self._id(), shared=self._flag())
        records.tag_all(self.campaign, [record.id], [self._one(NAMES[:-1])], self._flag())

    def trash(self):
        records.change_all(self.campaign, "Trash", [self._id()], trashed=True)

    def restore(self):
        records.change_all(
            self.campaign, "Restore", [self._one(self.campaign.read.trash()).id], trashed=False
        )

    def duplicate(self):
        records.duplicate(self.campaign, self._id())

    def merge(self):
        merging.merge(self.campaign, self._id(), self._id())

    def change_a_kind(self):
        kind_changes.change_kind(self.campaign, [self._id()], self.random.choice(self.campaign.kinds))

    def move_to_a_folder(self):
        browsing.move_to_folder(self.campaign, [self._id(), self._id()], self._one(("", "A", "A/Ion")))

    def save_or_remove_a_view(self):
        view = saved_views.SavedView("place", self._one(NAMES[:3]), "tag:ion", "sort:-name")
        self._one((saved_views.save_view, saved_views.remove_view))(self.campaign, view)

    def join_a_field_to_its_sheet(self):
        self._update(record := self._record(), {"mood": self._one(TYPED[:-1])})
        if joining_fields.can_join(self.campaign, self.campaign.record(record.id), "mood"):
            joining_fields.join_sheet(self.campaign, record.id, "mood")

    def attach_a_file(self, size=99):
        files = {"Book.pdf": pdf(self.random), "Song.ogg": self.random.randbytes(size)}
        folder = write(self.campaign.path.with_name(f"files {self.random.random()}"), files)
        attached_files.attach(self.campaign, self._id(), [folder / name for name in files])

    def use_a_template(self):
        templates.save_as(self.campaign, self._id())
        templates.use(self.campaign, self._one(templates.available(self.campaign)))

    def add_a_picture(self):
        record, digest = (
            self._record("party", "place"),
            pictures.keep_picture(self.campaign, jpeg(self.random)),
        )
        if self._flag():
            self._update(record, {"portrait": digest})
        else:
            self._update(record, body=f"{record.body}\n\n{picture_source(digest)}")

    def generate(self):
        generate.characters(self.campaign, 2, self.dice, villain=self._flag())
        generate.nations(self.campaign, 1, self.dice)

    def make_a_world(self):
        world = generate.roll_world(self.campaign, self.dice, WorldRequest(2, 2))
        options = new_worlds.WorldOptions(self._flag(), ("First", ""), self._flag())
        new_worlds.accept_world(self.campaign, world, None, options)

    def make_a_hero(self):
        with self.campaign.edit("Begin") as edit:
            draft = drafts.begin(edit).id
        drafts.roll_all(self.campaign, draft, self.dice, only_gaps=False)
        drafts.finish(self.campaign, draft)

    def roll(self):
        random_tables.roll_inline(self.campaign, "2d6")
        random_tables.roll_record(self.campaign, self._id("table"), self.dice)

    def start_a_fight(self):
        combat.start_encounter(self.campaign, self._id("encounter"), self.dice)

    def join_the_fight(self):
        combat.add_record(self.campaign, self._id("creature", "character"), self.dice, hidden=self._flag())

    def fight(self):
        if not combat.load(self.campaign).fight.combatants:
            self.start_a_fight()
        if due := combat.load(self.campaign).due_move():
            loaded = rolls.load(self.campaign, due)
            rolls.settle(self.campaign, loaded, loaded.check.roll(self.dice))
        combat.next_turn(self.campaign)

    def end_the_fight(self):
        aftermath.end_fight(self.campaign, self._one(aftermath.ENDINGS))

    def award(self):
        hero = self._record("party")
        key = self._one(key for key, field in load_sheet(hero.sheet).fields.items() if field.ledger)
        ledgers.award(self.campaign, [hero.id], key, 9, "Well done")
        advance = self._one(self.campaign.system.advances(self.campaign.record(hero.id).fields))
        ledgers.buy(self.campaign, hero.id, advance)

    def take_in_pencil_marks(self):
        mark = self._one(pencil.pencil_fields(self.campaign, self._record("party")).values())
        pencil.apply_changes(
            self.campaign, [self._one(filter(None, [pencil.read(self.campaign, mark, "1")]))]
        )

    def deal_with_a_god(self):
        campaign, hero, god, dice = self.campaign, self._id("party"), self._id("deity"), self.dice
        self._one(
            [
                lambda: devotions.hold_ceremony(campaign, [hero], god, Ceremony("Shrine", 9, 9, 9), dice),
                lambda: devotions.act(campaign, hero, god, self._flag(), self._flag(), "A deed", dice),
                lambda: devotions.plead(campaign, [hero], god, True, dice),
                lambda: devotions.promise(campaign, hero, god, "A bull", False, False, dice),
                lambda: devotions.close_promise(campaign, hero, god, KEPT),
                lambda: devotions.wrath(campaign, hero, god, 0, True, dice),
                lambda: standing.set_by_hand(campaign, hero, god, 5),
            ]
        )()

    def begin_or_end_a_session(self):
        if running := self.campaign.session_id:
            game_sessions.end(self.campaign, running)
        else:
            game_sessions.start(self.campaign, None, attendance.present(self.campaign))

    def write_in_the_log(self):
        earlier = self._one([None, *self.campaign.read.log.latest(2)])
        game_sessions.write_entry(
            self.campaign, self.campaign.session_id, self._text(), self._flag(), earlier
        )
        game_sessions.capture(self.campaign, "Remember [[Ion]]")

    def run_the_adventure(self):
        adventures.mark_played(self.campaign, self._id("scene"), self._flag())
        adventures.move_scene(self.campaign, self._id("scene"), 1)
        adventures.finish(self.campaign, self._id("adventure"), [self._id("party")])

    def pass_time(self):
        clock.next_day(self.campaign, sleep=self._flag())
        clock.go_to(self.campaign, self.campaign.day + self.random.randrange(-40, 400))

    def change_the_calendar(self):
        clock.set_calendar(self.campaign, self._one(presets().values()), {})

    def add_an_event(self):
        events.add(self.campaign, self.campaign.today, self._id())

    def go_back_to_a_version(self):
        versions = past.versions(self.campaign, self._id())
        past.restore(self.campaign, self._one(version.after for version in versions if version.after))

    def relate(self):
        with self.campaign.edit("Relate") as edit:
            relations.add(
                edit, self._id(), self._id(), self._one(("Ally", "Rival", "Parent")), secret=self._flag()
            )

    def remove_a_relation(self):
        everyone = [record.id for record in self.campaign.read.records()]
        relation = self._one(relations.touching(self.campaign, everyone))
        with self.campaign.edit("Unrelate") as edit:
            relations.remove(edit, relation)

    def pin(self):
        chart = self._record("map")
        maps.add_pin(
            self.campaign, chart.id, (self.random.randrange(10_000), 5), self._id(), secret=self._flag()
        )
        maps.move_pin(self.campaign, chart.id, self._one(maps.pins(self.campaign, chart)), (7, 7))

    def change_a_map(self):
        chart, picture = self._record("map"), jpeg(self.random)
        maps.set_picture(self.campaign, chart.id, picture, picture)
        maps.set_scale(self.campaign, chart.id, 12.5, "stadia")
        maps.remove_pin(self.campaign, chart.id, self._one(maps.pins(self.campaign, chart)))

    def reveal(self):
        secrets = (
            s for record in self.campaign.read.records() for s in reveals.secrets_of(self.campaign, record)
        )
        reveals.reveal(self.campaign, self._one(secrets))

    def design_a_sheet(self):
        field = Field("crew", self._one(("number", "text", "reference", "words")), listed=self._flag())
        fields = (field, Field("pay", "derived", formula="Crew * 2")) if field.type == "number" else (field,)
        design = self._one((Design("ship", "Ship", BARE), designs.current(self.campaign, "place")))
        designs.save(self.campaign, replace(design, sections=(Section("facts", fields, "Own"),)))

    def import_notes(self, count=3, words=0):
        folder = self.campaign.path.with_name(f"vault {self.random.random()}")
        folder.mkdir(exist_ok=True)
        for number in range(count):
            text = self._text() + "".join(f" w{self.random.randrange(9999)}" for _ in range(words))
            (folder / f"{self._one(('Ion', 'Note'))} {number}.md").write_text(f"{text} ![[a.jpg]]", "utf-8")
        (folder / "a.jpg").write_bytes(jpeg(self.random))
        (folder / "items.csv").write_text(f"Name,Kind\nSpear {self.random.randrange(3)},item\n")
        plan = imports.prepare(self.campaign, [folder], ImportChoices(on_clash=self._one(ON_CLASH)))
        back_up(self.campaign.path, "import")
        applying.apply(self.campaign, plan)

    def import_another_programs_file(self):
        folder = write(self.campaign.path.with_name(f"foreign {self.random.random()}"), FOREIGN_FILES)
        choices = ImportChoices(on_clash=self._one(ON_CLASH))
        applying.apply(
            self.campaign, imports.prepare(self.campaign, [folder / self._one(FOREIGN_FILES)], choices)
        )

    def load_an_adventure(self):
        path = self.campaign.path.with_name(f"Quest {self.random.random()}{adventure_files.SUFFIX}")
        with create_sample(path.with_suffix(".other"), "ionian-boar") as other:
            adventure_files.save(other, other.read.summaries(["adventure"])[0].id, path)
        other.path.unlink()
        adventure_files.load(self.campaign, path)


OPERATIONS = [name for name in dir(Player) if not name.startswith("_") and name != "play"]
