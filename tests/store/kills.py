"""Kills a process at random moments, and looks at what it left: `python -m tests.store.kills COUNT [SEED]`.

The victim acknowledges each edit down a pipe once it is saved. No kill is wasted on its start-up.
"""

import hashlib
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from pantheon_desktop.campaign import attached_files, records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.maintenance import backups, purging
from pantheon_desktop.model.attached_files import file_of
from pantheon_desktop.store import diff, file
from pantheon_desktop.store.backups import copying
from pantheon_desktop.store.maintenance.checking import all_records
from tests.campaign.looking import assert_sound
from tests.campaign.operations import Player, jpeg
from tests.campaign.starts import STARTS, create_start
from tests.paths import FORMATS

OLD_FORMATS = [FORMATS / f"{version}.pantheon" for version in range(1, file.FORMAT_VERSION)]
EDITS = ("write", "fill_in", "rename", "fight", "add_a_picture", "generate", "merge", "trash", "award", "pin")
PLAY = (
    *(
        "make_a_world",
        "make_an_adventure",
        "start_the_contest",
        "play_the_worlds_turn",
        "add_a_clock",
        "pass_time",
    ),
    *("add_a_region", "paint_fog", "give_a_thing", "move_money", "change_a_kind", "run_a_scene"),
    *("import_another_programs_file", "fight", "strike_several", "end_the_fight"),
)


def fingerprint(campaign):
    return hashlib.sha256(
        diff.encode(sorted(all_records(campaign.read), key=lambda r: r.id)).encode()
    ).hexdigest()


def edits(path, seed, acknowledge, names=EDITS):
    with Campaign.open(path) as campaign:
        campaign.subscribe(lambda _: acknowledge(campaign))
        player = Player(campaign, seed)
        for step in range(12):
            player.play(player.random.choice(names))
            if step % 4 == 3 and campaign.next_undo():
                campaign.undo()


def playing(path, seed, acknowledge):
    edits(path, seed, acknowledge, PLAY)


def attaching(path, seed, acknowledge):
    """A large file is saved in several writes, before the edit that attaches it."""
    with Campaign.open(path) as campaign:
        campaign.subscribe(lambda _: acknowledge(campaign))
        Player(campaign, seed).attach_a_file(20 * 2**20)


def imports(path, seed, acknowledge):
    with Campaign.open(path) as campaign:
        campaign.subscribe(lambda _: acknowledge(campaign))
        campaign.read.connection.execute(
            "PRAGMA cache_size = 20"
        )  # As a large import does, it spills to the file.
        Player(campaign, seed).import_notes(60, 200)


def migrations(path, seed, acknowledge):
    with Campaign.open(path) as campaign:
        acknowledge(campaign)


def backing_up(path, seed, acknowledge):
    with Campaign.open(path) as campaign:
        campaign.subscribe(lambda _: acknowledge(campaign))
        for step in range(8):  # enough for thinning to begin
            records.add(campaign, "note", f"Note {step}")
            backups.back_up(path, "working")


def purges(path, seed, acknowledge):
    with Campaign.open(path, write=False) as campaign:
        position = campaign.journal.position()
    purging.purge_history(path, position, False, False)


WORKS = (edits, imports, migrations, backing_up, playing, attaching, purges)


def be_victim(work, path, seed, pipe):
    pipe.send("ready")
    work(path, seed, lambda campaign: pipe.send((campaign.journal.position(), fingerprint(campaign))))


def run_victim(work, path, seed, lifetime):
    """Gives its acknowledgements, whether the kill came before it had finished, and how long it worked."""
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "fork")
    reading, writing = context.Pipe(duplex=False)
    victim = context.Process(target=be_victim, args=(work, path, seed, writing))
    victim.start()
    writing.close()
    reading.recv()
    began, acknowledged = time.monotonic(), []
    victim.join(lifetime)
    victim.kill()
    victim.join()
    assert victim.exitcode in (0, -(signal.SIGTERM if os.name == "nt" else signal.SIGKILL)), (
        f"{work.__name__} failed by itself"
    )
    with reading, suppress(EOFError):
        while True:
            acknowledged.append(reading.recv())
    return acknowledged, victim.exitcode != 0, time.monotonic() - began


def look_at(path, position, expected):
    with Campaign.open(path) as campaign:
        assert file.check_format(path) == file.FORMAT_VERSION
        # One more edit may have been saved, with no time left to say so.
        assert campaign.journal.position() in (position, position + 1)
        with past.as_of(campaign, position) as then:
            assert fingerprint(then) == expected
        for record in campaign.read.records():
            if attached := file_of(record):
                contents = b"".join(attached_files.open_contents(campaign, record).parts())
                assert hashlib.sha256(contents).hexdigest() == attached.digest
    assert_sound(path)
    assert all(copying.is_sound(backup.path) for backup in backups.all_backups())


def prepare(path, name, random):
    """This also loads, once, all that the victims need."""
    with create_start(path, name) as campaign:
        player = Player(campaign, random.random())
        for operation in (*EDITS, *PLAY, "import_notes", "attach_a_file"):
            player.play(operation)
        with campaign.edit("Add a large picture") as edit:
            large = jpeg(random, 600)
            edit.add_picture(hashlib.sha256(large).hexdigest(), large, large)
    return path


def main(count, seed):
    random, kills, mid_write = Random(seed), Counter(), Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "round")
        os.environ["PANTHEON_DATA"] = str(folder / "data")
        starts = [prepare(Path(scratch, name), name, random) for name in STARTS]
        lasts = {}
        while kills.total() < count:
            work, round_seed = WORKS[kills.total() % len(WORKS)], random.randrange(2**32)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            start = random.choice(OLD_FORMATS if work is migrations else starts)
            path = Path(shutil.copy(start, folder / "Victim.pantheon"))
            with Campaign.open(path, write=False) as campaign:
                before = campaign.journal.position(), fingerprint(campaign)
            lifetime = random.uniform(0, lasts[work]) if work in lasts else None
            acknowledged, killed, lasted = run_victim(work, path, round_seed, lifetime)
            lasts.setdefault(work, lasted)
            if (
                lifetime is not None
            ):  # The machine's pace drifts, and the kills must reach the work's very end.
                lasts[work] *= 1.02 if killed else 0.9
            kills[work.__name__] += killed
            mid_write[work.__name__] += any(folder.glob("*-journal")) or any(folder.rglob("*.unfinished"))
            try:
                look_at(path, *[before, *acknowledged][-1])
            except BaseException:
                print(
                    f"{work.__name__} with seed {round_seed} left {shutil.copytree(folder, f'{scratch}-kept')}"
                )
                raise
    for name, number in kills.items():
        print(f"{name}: {number} kills, {mid_write[name]} of them in the middle of a write")
    print(f"All {kills.total()} files opened, passed the check and held every acknowledged edit.")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0)
