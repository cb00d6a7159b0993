"""Where everything is in the wiki, and what leads to what."""

import io
import re
from collections import defaultdict
from html import escape

from PIL import Image

from pantheon_desktop.audience.player_world import PlayerWorld
from pantheon_desktop.exchange.wiki.prose import HtmlProse, tag
from pantheon_desktop.markup.inline import PICTURE
from pantheon_desktop.markup.links import Link, find_links
from pantheon_desktop.markup.mentions import flattened
from pantheon_desktop.model.kinds import SHELVES
from pantheon_desktop.model.records import Record, is_id
from pantheon_desktop.model.relations import Relation, distinct_relations, own_relations
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import fold, shortened
from pantheon_desktop.model.values import map_values

_TITLES = {"event": "Timeline", "session": "The story so far", "character": "People"}


def _slug(words: str) -> str:
    """Reduce words to plain ASCII, which every file system and zip program keeps as it is."""
    return re.sub("[^a-z0-9]+", "-", fold(words))[:60].strip("-")


def plain(text: str) -> str:
    return flattened(PICTURE.sub("", text))


def summary(record: Record, length: int = 150) -> str:
    lines = (line for line in record.body[: length * 8].splitlines() if not line.startswith(("#", "|")))
    return shortened(plain("\n".join(lines)), length)


def _picture_path(key: object, longest_side: int) -> str:
    return f"pictures/{str(key)[:16]}-{longest_side or 'small'}.jpg"


class SiteMap:
    """The wiki's addresses, pictures and cross-references.

    Every page lies in `pages`, so addresses begin with "../" wherever they stand, except on the front page.
    """

    def __init__(self, world: PlayerWorld) -> None:
        self.world, self.root = world, "../"
        self.pictures: dict[str, bytes] = {}
        self.prose = HtmlProse(self._follow, lambda key: self.picture(key, "", 1400))
        self._paths: dict[str, str] = {}
        self._sizes: dict[str, tuple[int, int]] = {}
        self.shelves: dict[str, list[Record]] = {shelf: [] for shelf in SHELVES}
        self.mentions: dict[str, list[Record]] = defaultdict(list)
        self.children: dict[str | None, list[Record]] = defaultdict(list)
        self.relations: dict[str, list[Relation]] = defaultdict(list)
        taken, held = set[str](), list[Relation]()
        for record in world.records():
            name = f"{_slug(record.kind) or 'page'}-{_slug(record.name) or record.short_id}"
            taken.add(name := f"{name}-{record.short_id}" if name in taken else name)
            self._paths[record.id] = f"pages/{name}.html"
            self.shelves.setdefault(record.shelf, []).append(record)
            self.children[record.parent].append(record)
            held += own_relations(load_sheet(record.sheet), record.fields, record.id)
            for target in self._mentioned(record):
                self.mentions[target].append(record)
        self.shelves = {shelf: records for shelf, records in self.shelves.items() if records}
        for relation in distinct_relations(held):
            for end in dict.fromkeys((relation.source, relation.other)):
                self.relations[end].append(relation)

    def _mentioned(self, record: Record) -> set[str]:
        texts = [record.body]

        def collect(_: Field, value: str) -> None:
            texts.append(value)

        map_values(load_sheet(record.sheet), record.fields, collect)
        linked = (self.world.resolve(link) for text in texts for link in find_links(text))
        return {*filter(is_id, texts), *(entry.id for entry in linked if entry)} - {record.id}

    def path(self, record_id: str) -> str:
        return self._paths[record_id]

    def shelf_path(self, shelf: str) -> str:
        return f"pages/all_{_slug(shelf) or shelf.encode().hex()[:60]}.html"

    def shelf_title(self, shelf: str) -> str:
        if shelf in SHELVES:
            return _TITLES.get(shelf) or SHELVES[shelf].title
        return load_sheet(self.shelves[shelf][0].sheet).title

    def kind_of(self, record: Record) -> str:
        shelf = SHELVES.get(record.shelf)
        return shelf.singular.capitalize() if shelf else load_sheet(record.sheet).title

    def _follow(self, link: Link) -> str:
        entry = self.world.resolve(link)
        return self.root + self.path(entry.id) if entry else ""

    def link(self, record: Record, inside: str = "", css: str = "") -> str:
        return tag("a", inside or escape(record.title), css, href=self.root + self.path(record.id))

    def value(self, value: object) -> str:
        """Render a field's value as HTML, with a link if it is a reference."""
        match value:
            case None | False:
                return ""
            case True:
                return "Yes"
            case list():
                return ", ".join(map(self.value, value))
        target = self.world.get(value) if is_id(value) else None
        return self.link(target) if target else self.prose.line(str(value))

    def aspect(self, key: object, longest_side: int) -> float:
        """Return the height over the width of a picture that `picture` has given."""
        width, height = self._sizes[_picture_path(key, longest_side)]
        return height / width

    def picture(self, key: object, alt: str, longest_side: int = 0) -> str:
        """Return an <img> of the thumbnail, unless a size is asked for. It joins the wiki's files when first used."""
        path = _picture_path(key, longest_side)
        if path not in self.pictures:
            sharp = self.world.picture(str(key), longest_side) if longest_side else None
            if not (jpeg := sharp[0] if sharp else self.world.thumbnail(str(key))):
                return ""
            self.pictures[path], self._sizes[path] = jpeg, Image.open(io.BytesIO(jpeg)).size
        width, height = self._sizes[path]
        return f'<img src="{self.root}{path}" alt="{escape(alt)}" width="{width}" height="{height}" loading="lazy">'
