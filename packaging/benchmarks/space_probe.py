"""Time a large map and a large graph in the real window."""

import io
import time
from random import Random

from PIL import Image
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from pantheon_desktop.campaign import records, relations
from pantheon_desktop.campaign.pictures import add_picture_data
from pantheon_desktop.campaign.world import fog, regions
from pantheon_desktop.model.icons import ICONS
from pantheon_desktop.model.maps import SPAN
from pantheon_desktop.model.polygons import rectangle
from pantheon_desktop.model.regions import Region
from pantheon_desktop.model.relations import TYPES
from pantheon_desktop.ui.core.bridge import record_location

MAP, PINS, NODES = "The Known World", 500, 300
REVEAL = "Reveal a region, to the player screen"
FRAME = (1 / 7, 1 / 7)
TARGETS = {
    "Pan a map": FRAME,
    "Zoom a map": FRAME,
    "Open a map: longest wait for the window": (1, 1),
    "Move a pin": (1 / 2, 1 / 2),
    REVEAL: (1, 1),
    "Pan a graph": FRAME,
    "Zoom a graph": FRAME,
    "Open a graph: longest wait for the window": (1, 2),
}


def add_to(edit, seed):
    """A 6000×4600 map with 500 pins, and 300 characters joined by about 450 relations."""
    random, read, encoded = Random(seed), edit.campaign.read, io.BytesIO()
    Image.frombytes("RGB", (600, 460), random.randbytes(600 * 460 * 3)).resize((6000, 4600)).save(
        encoded, "JPEG"
    )
    pins = [
        {
            "record": entry.id,
            "x": random.randrange(SPAN),
            "y": random.randrange(SPAN),
            "icon": random.choice(ICONS),
        }
        | ({"secret": True} if at % 5 == 0 else {})
        for at, entry in enumerate(random.sample(read.summaries(["place", "item"]), PINS))
    ]
    picture = add_picture_data(edit, encoded.getvalue(), MAP)
    records.create(
        edit, "map", MAP, {"portrait": picture, "pins": pins, "across": "2400", "unit": "miles"}, shared=True
    )
    people, types = [entry.id for entry in random.sample(read.summaries(["character"]), NODES)], list(TYPES)
    ends = people[:1]  # Whoever has many relations is likelier to get another.
    for at, person in enumerate(people[1:]):
        for other in dict.fromkeys(random.choices(ends, k=1 + at % 2)):
            relations.add(edit, person, other, random.choice(types), secret=random.random() < 0.2)
            ends += [person, other]


def _open(probe, name, location, is_busy):
    """The longest that the window goes without answering, from the click until all is shown."""
    start, longest = time.perf_counter(), 0
    probe.bridge.go(location)
    while True:
        probe.settle()
        longest = max(longest, time.perf_counter() - start)
        if not is_busy(probe.window.tabs.page):
            break
        start = time.perf_counter()
        time.sleep(0.002)
    probe.times[name].append(longest)


def _roam(probe, what, view):
    """From the whole to close up and back, dragging at each stage."""
    for factor in (1.04, 1.04, 1.04, 1 / 1.04, 1 / 1.04, 1 / 1.04):
        anchor = QPointF(probe.random.randrange(view.width()), probe.random.randrange(view.height()))
        at = QPoint(view.width() // 2, 4)
        QTest.mousePress(view, Qt.MouseButton.MiddleButton, pos=at)
        for step in range(1, 21):
            probe.time(f"Pan a {what}", QTest.mouseMove, view, at + QPoint(6, 3) * (10 - abs(10 - step)))
        assert not view.is_fitted
        QTest.mouseRelease(view, Qt.MouseButton.MiddleButton, pos=at)
        for _ in range(20):
            probe.time(f"Zoom a {what}", view.zoom_to, view.scale * factor, anchor)


def _reveal(probe, chart):
    """Twenty of fifty rooms, each from the click until the GM's map and the player screen are painted."""
    from pantheon_desktop.ui.players.feature import SCREEN_CONTROLLER

    campaign, workspace = probe.campaign, probe.window.tabs.page.workspace
    corners = [(x, y) for x in range(0, SPAN, 1000) for y in range(0, SPAN, 2000)]
    with campaign.edit("Draw rooms") as edit:
        regions.add_regions(
            edit, chart.id, (Region(rectangle((x, y), (x + 1000, y + 2000))) for x, y in corners)
        )
    fog.set_all(campaign, chart.id, revealed=False)
    controller = SCREEN_CONTROLLER.of(probe.window)
    controller.screen.resize(1920, 1080)
    controller.show(chart.id)
    while controller.screen.map.decoder.is_running:
        time.sleep(0.01)
        probe.settle()
    workspace.set_work("fog")
    workspace.view.fit()
    for x, y in probe.random.sample(corners, 20):
        at = workspace.view.to_screen(workspace.view.point_of((x + 500, y + 1000)))
        before = controller.screen.map.levels[-1].copy()
        probe.time(REVEAL, workspace.view.click, at)
        assert controller.screen.map.levels[-1] != before
    controller.screen.close()
    with campaign.edit("Put the map back") as edit:
        edit.set(chart.id, {"regions": None, "fog": None})


def measure(path, seed):
    from benchmarks.window_probe import Probe, application

    application()
    probe = Probe(path, seed)
    chart = record_location(records.find(probe.campaign, MAP).id)
    _open(
        probe,
        "Open a map: longest wait for the window",
        chart,
        lambda page: page.workspace.view.decoder.is_running,
    )
    view = probe.window.tabs.page.workspace.view
    assert (view.levels[0].width(), len(view.pins)) == (6000, PINS)
    _roam(probe, "map", view)
    for pin in probe.random.sample(view.pins, 20):
        probe.time("Move a pin", view.moved.emit, pin, (pin.y, pin.x))
    _reveal(probe, records.find(probe.campaign, MAP))
    _open(
        probe,
        "Open a graph: longest wait for the window",
        "relations:of-character",
        lambda page: page.view.task.is_running,
    )
    view = probe.window.tabs.page.view
    assert len(view.drawing.places) >= NODES
    _roam(probe, "graph", view)
    probe.window.close()
    return dict(probe.times)
