"""The entities of a Kanka export, and finding one by either of its two ids."""

from msgspec import Struct

from pantheon_desktop.exchange.pipeline.batch import Batch, IncomingRecord
from pantheon_desktop.exchange.pipeline.files.source import SourceFile
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject, parse_json
from pantheon_desktop.model.errors import UserError

PRIVATE = "private"
_SEEN_BY_PLAYERS = ("1", "5", "all", "members")  # everyone, and the campaign's members


def is_private(row: JsonObject) -> bool:
    """Tell whether Kanka keeps a post, a pin or any other row from players. An unknown visibility does."""
    keys = (key for key in ("visibility_id", "visibility") if row.values.get(key) is not None)
    return row.flag("is_private") or any(row.text(key) not in _SEEN_BY_PLAYERS for key in keys)


def unpacked(calendar: JsonObject, key: str) -> JsonObject:
    """Return a calendar with one of its lists parsed, since each is JSON inside a string."""
    written = calendar.text(key)
    return JsonObject({key: parse_json(written)}) if written else calendar


def months_of(calendar: JsonObject) -> list[JsonObject]:
    """Return a calendar's months, or none if they are damaged: that must not cost the entities that it dates."""
    try:
        return unpacked(calendar, "months").objects("months")
    except UserError:
        return []


class Entity(Struct, eq=False):
    """One file of the export. `own` is what its module adds, such as a character's age, to the `common` part."""

    file: SourceFile
    module: str
    own: JsonObject
    common: JsonObject
    incoming: IncomingRecord

    @property
    def is_private(self) -> bool:
        return is_private(self.own) or is_private(self.common)

    @property
    def type(self) -> str:
        """The module's own is out of date where the entity has one. Older exports put the module's name there."""
        written = self.common.line("type")
        return written if written not in ("", self.module) else self.own.line("type")

    @property
    def entry(self) -> str:
        return self.common.text("entry") or self.own.text("entry")

    @property
    def posts(self) -> list[JsonObject]:
        return self.common.objects("posts", "notes", order="position")

    @property
    def attributes(self) -> list[JsonObject]:
        return self.common.objects("entityAttributes", "attributes", order="default_order")

    def hides(self, attribute: JsonObject) -> bool:
        return (
            is_private(attribute) or attribute.flag("is_hidden") or self.common.flag("is_attributes_private")
        )


class KankaExport:
    """All that one import has read of Kanka's."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.entities: dict[str, Entity] = {}  # by the id that mentions, relations and pins use
        self.in_modules: dict[tuple[str, str], Entity] = {}  # by the id that `location_id` and the like use
        self.posts: dict[str, tuple[Entity, JsonObject]] = {}
        self.attributes: dict[str, tuple[Entity, JsonObject]] = {}
        self.relations: dict[str, JsonObject] = {}
        self.gallery: dict[str, JsonObject] = {}
        self.files = {(file.location.root, file.path): file for file in batch.source_files}
        in_gallery = (file for file in batch.source_files if file.folder.endswith("gallery"))
        self.uploads = {file.stem: file for file in in_gallery if file.ending != "json"}

    def add(self, entity: Entity) -> None:
        self.entities[entity.common.text("id")] = entity
        self.in_modules[entity.module, entity.own.text("id")] = entity
        self.posts |= {post.text("id"): (entity, post) for post in entity.posts}
        self.attributes |= {row.text("id"): (entity, row) for row in entity.attributes}
        self.relations |= {row.text("id"): row for row in entity.common.objects("relationships")}

    def entity(self, row: JsonObject, key: str) -> Entity | None:
        return self.entities.get(row.text(key)) if row.text(key) else None

    def member_of(self, module: str, row: JsonObject, key: str = "") -> Entity | None:
        """Find the entity that a row names by its id within a module, as in `race_id`."""
        own_id = row.text(key or f"{module}_id")
        return self.in_modules.get((module, own_id)) if own_id else None

    def is_private_picture(self, uuid: str) -> bool:
        return uuid in self.gallery and is_private(self.gallery[uuid])
