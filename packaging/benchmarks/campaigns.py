"""Seeded campaigns shaped like a long-running real one. "large" has ten times the rows of "usual"."""

import hashlib
import io
import sqlite3
from contextlib import closing
from itertools import accumulate
from random import Random

from click.testing import CliRunner
from msgspec.structs import replace
from PIL import Image

from benchmarks import space_probe
from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world import drafts
from pantheon_desktop.cli.main import pantheon
from pantheon_desktop.dice.sources import RandomDice
from pantheon_desktop.model.kinds import SETTINGS_ID
from pantheon_desktop.model.records import Record, int_field
from pantheon_desktop.rules.systems.pantheon.vocabulary import RATINGS
from pantheon_desktop.store import diff
from tests.paths import SAMPLES

THELLADE = SAMPLES / "thellade.zip"
SCALES = {"usual": 1, "large": 10} | ({"thellade": 1} if THELLADE.exists() else {})
SHARES = {
    "note": 850,
    "event": 150,
    "character": 600,
    "place": 400,
    "item": 200,
    "creature": 100,
    "nation": 20,
    "deity": 60,
}
HUB = "The Hub"
HERO = "Hero 1"
SYLLABLES = "an ar be ca da el en fa gor ha in ka lo ma ne or pa qui ra sel tha ur va wyn xe yr zo".split()  # noqa: SIM905


class Writer:
    """Words with Zipf's spread, as in natural text."""

    def __init__(self, random):
        self.random = random
        self.words = [
            "".join(random.choices(SYLLABLES, k=1 + (rank > 25) + (rank > 500))) for rank in range(20_000)
        ]
        self.weights = list(accumulate(1 / rank for rank in range(1, len(self.words) + 1)))

    def name(self):
        return " ".join(self.random.choices(self.words[500:], k=2)).title()

    def text(self, length, names=()):
        words = self.random.choices(self.words, cum_weights=self.weights, k=length)
        for at in range(25, length if names else 0, 40):
            words[at] = f"[[{self.random.choice(names)}]]"
        return "\n\n".join(" ".join(words[at : at + 70]) + "." for at in range(0, length, 70))


def _jpeg(random, size):
    encoded = io.BytesIO()
    Image.frombytes("RGB", (24, 24), random.randbytes(24 * 24 * 3)).resize(size).save(encoded, "JPEG")
    return encoded.getvalue()


def _add_world(edit, scale, seed):
    random, dice = Random(seed), RandomDice(seed)
    writer, creator = Writer(random), drafts.creator(edit.campaign)
    pictures = [_jpeg(random, (400, 400)) for _ in range(500 * scale)]
    digests = [hashlib.sha256(picture).hexdigest() for picture in pictures]
    for digest, picture in zip(digests, pictures, strict=True):
        edit.add_picture(digest, picture, picture)
    kinds = [kind for kind, count in SHARES.items() for _ in range(count * scale)]
    random.shuffle(kinds)
    names = list({writer.name(): None for _ in range(2 * len(kinds))})[: len(kinds)]
    records.create(edit, "place", HUB, shared=True)
    for at, (kind, name) in enumerate(zip(kinds, names, strict=True)):
        length = 6000 if at % 600 == 0 else min(int(random.lognormvariate(3.9, 1)) + 1, 2000)
        body = writer.text(length, names) + f"\n\n> [!secret]\n> {writer.text(12)}" * (at % 5 == 0)
        fields = {"portrait": digests[at % len(digests)]} if kind in ("character", "place") and at % 2 else {}
        if kind in ("character", "creature"):
            made = creator.generate(dice, {}).fields
            fields |= (
                made if kind == "character" else {key: made[key] for key in ("strength", "weapons", "skills")}
            )
        elif kind == "event":
            date = f"{dice.roll(28)} {random.choice(('March', 'May', 'July', 'October'))} {dice.roll(400)}"
            fields = {"date": date, "repeats": "Every year" if at % 15 == 0 else None}
        elif kind == "nation":
            fields = {key: dice.roll(6) for key in RATINGS}
        records.create(edit, kind, name, fields, body + f" [[{HUB}]]" * (at < 500), shared=at % 3 == 0)
    space_probe.add_to(edit, seed)


def _add_play(edit, scale, seed):
    """Game sessions, a party and a fight."""
    dice, writer, creator = RandomDice(seed), Writer(Random(seed)), drafts.creator(edit.campaign)
    names = [entry.name for entry in edit.campaign.read.summaries(["place", "character"], 1000)]
    faces = [
        r.fields["portrait"] for r in edit.campaign.read.records(["character"]) if "portrait" in r.fields
    ]
    for number in range(1, 120 * scale + 1):
        fields = {"number": number, "ended": True}
        records.create(edit, "session", f"Game session {number}", fields, writer.text(400, names))
    for number in range(1, 5):
        hero = creator.generate(dice, {}).fields | {"player": f"Player {number}", "portrait": faces[number]}
        made = records.create(edit, "character", f"Hero {number}", hero, writer.text(80, names))
        if number == 1:
            edit.set(SETTINGS_ID, {"start": made.id, "divine": True})
    brute = records.create(edit, "creature", "Brute", {"stock": True, "weapons": [{"name": "War Axe"}]})
    records.create(edit, "encounter", "Six brutes", {"foes": [{"who": brute.id, "count": 6}]})
    gods = edit.campaign.read.summaries(["deity"], 60)
    for person in edit.campaign.read.summaries(["character"], 200):
        edit.set(person.id, {"standing": [{"deity": god.id, "value": dice.roll(11) + 1} for god in gods]})


def _changes(db, random, count):
    """Typing and wounds all over the campaign, and then each taken back, so that the journal still adds up."""
    records = db.execute(
        "SELECT id, kind, text FROM records JOIN bodies USING (id) WHERE length(text) < 9000"
    )
    states = [[Record(key, kind, kind, body=text)] for key, kind, text in records]
    made = []
    for _ in range(count // 2):
        state = random.choice(states)
        old = state[0]
        if old.kind == "character":
            state[0] = old.with_fields({"health": int_field(old.fields, "health") + 1})
        else:
            state[0] = replace(old, body=f"{old.body} {random.choice(SYLLABLES)}")
        made.append((old.id, *diff.difference(old, state[0])[0]))
    return made + [(record, key, new, old) for record, key, old, new in reversed(made)]


def _age(path, scale, seed):
    """Past edits go straight into the journal, with the game sessions' ends spread among them."""
    random = Random(seed)
    with closing(sqlite3.connect(path)) as db, db:
        sessions, heroes = (
            [
                row[0]
                for row in db.execute("SELECT id FROM records WHERE shelf = ? ORDER BY sort_key", [shelf])
            ]
            for shelf in ("session", "party")
        )
        changes = _changes(db, random, 50_000 * scale)
        (edit,) = db.execute("SELECT max(id) FROM edits").fetchone()
        for number, session in enumerate(sessions):
            own = changes[
                number * len(changes) // len(sessions) : (number + 1) * len(changes) // len(sessions)
            ]
            for change in (
                (session, "field:ended", "true", None),
                *own,
                (session, "field:ended", None, "true"),
            ):
                edit += 1
                db.execute("INSERT INTO edits VALUES (?, 'An edit', '', 1.7e9 + ?, NULL, 0, ?)", [edit] * 3)
                db.execute("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", [edit, *change])
                if edit % 5 < 2:
                    db.execute(
                        """INSERT INTO log (edit, place, topic, text, record, session, data, shared)
                           VALUES (?, (SELECT coalesce(max(id), 0) + 1 FROM log), 'roll', ?, ?, ?,
                                   '{"date": "1 May 1"}', 0)""",
                        [
                            edit,
                            f"Someone, Wits: {random.randint(3, 10)}",
                            random.choice((change[0], *heroes)),
                            session,
                        ],
                    )


def _import_thellade(path):
    """A real vault as the world. Its most linked record stands in for the hub."""
    assert CliRunner().invoke(pantheon, ["import", str(path), str(THELLADE)]).exit_code == 0
    with Campaign.open(path) as campaign, campaign.edit("Name the hub") as edit:
        everything = campaign.read.records()
        records.update(edit, max(everything, key=lambda r: len(campaign.read.backlinks(r))).id, name=HUB)
        for record in everything[::3]:
            records.update(edit, record.id, shared=True)
        for hero in campaign.read.summaries(["party"]):  # They have no statistics, so cannot join the fight.
            edit.set(hero.id, {"player": None})


def build(path, size, seed):
    scale = SCALES[size]
    if size == "thellade":
        Campaign.create(path, "pantheon").close()
        _import_thellade(path)
    else:
        Campaign.create(path, "pantheon", lambda edit: _add_world(edit, scale, seed)).close()
    with Campaign.open(path) as campaign, campaign.edit("Add a party") as edit:
        _add_play(edit, scale, seed)
    _age(path, scale, seed)


def is_large(path):
    with Campaign.open(path, write=False) as campaign:
        return len(campaign.read.summaries(list(campaign.shelves))) > 10_000
