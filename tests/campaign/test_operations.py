"""Any run of operations can be undone to the start and redone to the end.

OPERATION_RUNS and OPERATION_SEED give a longer run.
"""

import os
import shutil
import tempfile
from pathlib import Path

import hypothesis
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.history import past
from pantheon_desktop.campaign.maintenance import purging
from pantheon_desktop.model.errors import UserError
from tests.campaign.looking import assert_sound, visible
from tests.campaign.operations import OPERATIONS, Player
from tests.campaign.starts import STARTS, create_start

RUNS = int(os.environ.get("OPERATION_RUNS", 6))
SEED = int(os.environ.get("OPERATION_SEED", 0))
seeds = st.integers(0, 2**32)


class Playing(RuleBasedStateMachine):
    """The model is two stacks of what was visible, which undo and redo must walk exactly."""

    samples: Path

    @initialize(sample=st.sampled_from(STARTS))
    def begin(self, sample):
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(shutil.copy(self.samples / sample, Path(self.folder.name, "Played.pantheon")))
        self.reopen_afresh()

    def reopen(self):
        self.campaign = Campaign.open(self.path)
        self.campaign.read.connection.execute("PRAGMA synchronous = OFF")  # Crashes have their own test.
        self.campaign.subscribe(self.note)

    def reopen_afresh(self):
        self.reopen()
        self.done, self.undone, self.replaying = [visible(self.campaign)], [], False
        self.start = self.campaign.journal.position()

    def note(self, _):
        if not self.replaying:
            self.done.append(visible(self.campaign))
            self.undone.clear()

    @rule(seed=seeds)
    def operate(self, seed):
        player = Player(self.campaign, seed)
        for _ in range(4):
            player.play()
            assert visible(self.campaign) == self.done[-1]  # A refusal changes nothing.

    def replay(self, step):
        self.replaying = True
        step(since=self.start)
        self.replaying = False
        assert visible(self.campaign) == self.done[-1]

    @precondition(lambda self: len(self.done) > 1)
    @rule()
    def undo(self):
        self.undone.append(self.done.pop())
        self.replay(self.campaign.undo)

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.done.append(self.undone.pop())
        self.replay(self.campaign.redo)

    @rule()
    def restart(self):
        self.campaign.close()
        self.reopen()

    def teardown(self):
        if not hasattr(self, "campaign"):
            return
        try:
            assert_sound(self.path)
            steps = len(self.done) - 1
            for _ in range(steps):
                self.undo()
            assert_sound(self.path)
            for _ in range(steps):
                self.redo()
            assert_sound(self.path)
        finally:
            self.campaign.close()
            self.folder.cleanup()


def test_undo_and_redo_retrace_any_run_of_operations(tmp_path):
    for sample in STARTS:
        create_start(tmp_path / sample, sample).close()
    Playing.samples = tmp_path
    run_state_machine_as_test(
        hypothesis.seed(SEED)(Playing),
        settings=settings(
            max_examples=RUNS,
            stateful_step_count=25,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate],
        ),
    )


def play_until_each_has_worked(campaign, names):
    """Return those that never did."""
    idle = list(names)
    for seed in range(30):
        for name in idle.copy():
            position = campaign.journal.position()
            Player(campaign, f"{name} {SEED + seed}").play(name)
            if campaign.journal.position() != position:
                idle.remove(name)
    return idle


def test_each_operation_changes_something_and_can_be_taken_back(tmp_path):
    """So none of them is idle in the runs above."""
    idle = OPERATIONS
    for name in STARTS:
        with create_start(tmp_path / name, name) as campaign:
            start, position = visible(campaign), campaign.journal.position()
            idle = play_until_each_has_worked(campaign, idle)
            end = visible(campaign)
            while campaign.next_undo(since=position):
                campaign.undo()
            assert visible(campaign) == start
            while campaign.next_redo():
                campaign.redo()
            assert visible(campaign) == end
        assert_sound(campaign.path)
    assert idle == []


@pytest.mark.parametrize("seed", range(SEED, SEED + max(RUNS // 4, 3)))
def test_what_is_left_after_any_purge_still_replays(tmp_path, seed):
    with create_start(tmp_path / "Played.pantheon", STARTS[seed % 3]) as campaign:
        player = Player(campaign, seed)
        for _ in range(15):
            for name in (None, None, "fight", "trash"):
                player.play(name)
        player.play("end_the_fight")
        doomed, middle = [entry.id for entry in campaign.read.trash()], campaign.journal.position() // 2
    purging.purge_trash(campaign.path, doomed, False)
    assert not any(key.encode() in campaign.path.read_bytes() for key in doomed)
    assert_sound(campaign.path)
    purging.purge_history(campaign.path, middle, seed % 4 == 0, False)
    assert_sound(campaign.path)
    with Campaign.open(campaign.path) as purged:
        end = visible(purged)
        with past.as_of(purged, middle) as then:
            earliest = visible(then)[0]
        while purged.next_undo():
            purged.undo()
        assert visible(purged)[0] == earliest
        with pytest.raises(UserError, match="nothing to undo"):
            purged.undo()
        while purged.next_redo():
            purged.redo()
        assert visible(purged) == end
        for _ in range(20):
            Player(purged, player.random.random()).play()
    assert_sound(campaign.path)
