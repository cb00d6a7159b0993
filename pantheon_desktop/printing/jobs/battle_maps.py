"""Maps at one inch to the square, for miniatures."""

from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.maps import squares_across
from pantheon_desktop.model.political_map import political_map
from pantheon_desktop.model.regions import regions_in
from pantheon_desktop.model.text import listed
from pantheon_desktop.printing.jobs.collector import Collector
from pantheon_desktop.printing.layouts.blocks import BattleMap

DOTS_PER_SQUARE = 200
LONGEST_SIDE = 10_000  # pixels
NO_GRID = (
    "{}: the size of a square is not known. Open the map, press Scale, and say how many squares wide it is."
)


def gather(collector: Collector) -> None:
    gridless, pictureless = [], []
    for record in collector.chosen():
        known = collector.filtered_record(record).fields
        squares = squares_across(known)
        if record.kind != "map" or "portrait" not in known:
            pictureless.append(record.title)
        elif not squares:
            gridless.append(record.title)
        else:
            subject = collector.subjects(
                [record], map_side=min(round(2 * squares * DOTS_PER_SQUARE), LONGEST_SIDE)
            )[0]
            if subject.picture:
                political = political_map(regions_in(subject.view.fields))
                collector.parts.append(BattleMap(subject.view.title, subject.picture, squares, political))
            else:
                pictureless.append(record.title)
    if gridless:
        collector.notes.append(NO_GRID.format(listed(gridless)))
    if pictureless:
        collector.notes.append(
            f"{listed(pictureless)}: only a map with a picture can be printed in this way."
        )
    if not collector.parts:
        raise (
            UserError(" ".join(collector.notes))
            if collector.notes
            else collector.nothing_to_print("choose a map")
        )
