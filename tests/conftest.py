import os
from random import Random

import pytest
from hypothesis import settings

from pantheon_desktop import garbage_collection
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.rules.systems import register, unregister
from tests.rules.systems.lantern import LanternGame

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """Backups and the error log never reach the real home."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("PANTHEON_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True)
def ids_are_seeded(request, monkeypatch):
    """Ids break ties in order and seed some tests, so a failure can be repeated only if they repeat."""
    seed = f"{request.node.nodeid} {os.environ.get('ID_SEED', 0)}"
    monkeypatch.setattr("pantheon_desktop.model.records.urandom", Random(seed).randbytes)


@pytest.fixture(autouse=True)
def garbage_is_collected_as_in_the_program():
    garbage_collection.turn_off()
    garbage_collection.collect_if_due()


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "Test.pantheon", "pantheon") as made:
        yield made


@pytest.fixture
def boar(tmp_path):
    with create_sample(tmp_path / "Boar.pantheon", "ionian-boar") as made:
        yield made


@pytest.fixture
def bell(tmp_path):
    with create_sample(tmp_path / "Bell.pantheon", "pantheon") as made:
        yield made


@pytest.fixture
def lantern():
    """A fourth game, which the program has never heard of."""
    register(game := LanternGame())
    yield game
    unregister(game)
