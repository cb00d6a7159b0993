"""A map with numbered pins and their key, or a lettered one, which needs none."""

from msgspec.structs import replace

from pantheon_desktop.model.maps import SPAN, pins_in, scale_of
from pantheon_desktop.model.political_map import political_map
from pantheon_desktop.model.regions import regions_in
from pantheon_desktop.printing.layouts.blocks import Item, MapBlock, Terms, plain
from pantheon_desktop.printing.layouts.edition import References, Subject
from pantheon_desktop.printing.layouts.printed_fields import GM_ONLY

LONGEST_BAR = 0.25  # of the map's width


def map_items(subject: Subject, references: References) -> list[Item]:
    """Lay out a map and its key. Pins are numbered in reading order, so that each is quickly found."""
    pins = sorted(pins_in(subject.view.fields), key=lambda pin: (pin.y * 5 // (SPAN + 1), pin.x))
    key = []
    for number, pin in enumerate(pins, 1):
        words = []
        if pin.label not in ("", pin.record):
            words += plain(f"{pin.label}: " if pin.record else pin.label)
        if pin.record:
            words += references.named(pin.record)
        aside = plain(GM_ONLY if pin.secret else "", italic=True)
        key.append((str(number), (words or plain("Unnamed")) + aside))
    items: list[Item] = []
    if subject.picture:
        scale = scale_of(subject.view.fields)
        bar = (scale.bar(LONGEST_BAR) / scale.across, scale.show(scale.bar(LONGEST_BAR))) if scale else None
        political = political_map(regions_in(subject.view.fields))
        if pins and pins[0].lettered:
            named = [replace(pin, title=f"{pin.title}{GM_ONLY}") if pin.secret else pin for pin in pins]
            return [MapBlock(subject.picture, [], bar, political, named)]
        spots = [(pin.x / SPAN, pin.y / SPAN) for pin in pins]
        items.append(MapBlock(subject.picture, spots, bar, political))
    if key:
        items.append(Terms(key))
    return items
