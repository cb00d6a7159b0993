"""An entity's text: its entry and posts, and the lists that no sheet has a place for."""

import re
from collections.abc import Iterable, Iterator
from html import escape, unescape

from pantheon_desktop.exchange.kanka.entities import PRIVATE, Entity, KankaExport, is_private, months_of
from pantheon_desktop.exchange.pipeline.loose_json import JsonObject
from pantheon_desktop.exchange.pipeline.texts.linked_html import (
    LinkedText,
    outside_tags,
    private_span,
    replace_marks,
    summary_of,
)

_UUID = re.compile("[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_MARKS = outside_tags(
    r"\[(?P<module>[A-Za-z_-]++):(?P<id>[0-9]++)(?P<options>(?:\|[^\[\]|]*+)*+)\]"
    r"|\{attribute:(?P<attribute>[0-9]++)(?:\|[^{}]*+)?\}"
    r"|(?P<picture><img\s[^<>]*>)|\[icon:[^\[\]]*\]|\{table-of-contents\}"
)
_TAG = re.compile("<[^<>]*>")
_PERSONALITY, _LINK = "2", "2"  # a trait's section, and an asset's type
Item = tuple[str, bool]  # of a list: its HTML, and whether it is private


class EntityText(LinkedText):
    """Writes one entity's text."""

    def __init__(self, export: KankaExport, entity: Entity) -> None:
        super().__init__(export.batch, entity.file, entity.incoming)
        self._export, self._entity = export, entity

    def mention(self, target: Entity, label: str = "", hide: bool = False) -> str:
        """Return a link as HTML. Of a private entity, players read only the label."""
        entry, name = summary_of(target.incoming), target.incoming.name
        if (hide or target.is_private) and not self._entity.is_private:
            return (
                f"{escape(label)} {private_span(self.anchor(entry, name) if entry else escape(name))}".strip()
            )
        return self.anchor(entry, name, label) if entry else escape(label or name)

    def _mention(self, match: re.Match[str]) -> str:
        options = unescape(_TAG.sub("", match["options"])).split("|")[1:]
        label = next((option for option in options if option and not re.match("[a-z]+:", option)), "")
        if match["module"] == "post" and match["id"] in self._export.posts:
            owner, post = self._export.posts[match["id"]]
            hide = is_private(post) or owner.is_private
            return self.mention(owner, label or ("" if hide else post.line("name")), hide)
        if match["module"] == "post" or not (target := self._export.entities.get(match["id"])):
            why = f"{self._entity.incoming.name} mentions {match['module']} {match['id']}, which is not in the export."
            self._export.batch.report.add_notice(self._entity.file.title, "link", why)
            return escape(label or f"(unknown {match['module']})")
        for alias in target.common.objects("assets") if options else ():
            if f"alias:{alias.text('id')}" in options:
                if is_private(alias):
                    return self.mention(target, label, hide=True)
                label = alias.line("name")
        return self.mention(target, label)

    def _mark(self, match: re.Match[str]) -> str:
        if match["module"]:
            return self._mention(match)
        if match["attribute"] in self._export.attributes:
            owner, attribute = self._export.attributes[match["attribute"]]
            value = _TAG.sub("", attribute.text("value"))
            value = replace_marks(
                _MARKS, lambda inner: self._mention(inner) if inner["module"] else "", value
            )
            return private_span(value) if owner.is_private or owner.hides(attribute) else value
        if tag := match["picture"]:
            uuid = next((found for found in _UUID.findall(tag) if found in self._export.gallery), "")
            return self._gallery_picture(uuid) if uuid else tag
        return ""

    def _gallery_picture(self, uuid: str) -> str:
        tag = f'<img src="{escape(self.picture_name(uuid))}">'
        return private_span(tag) if self._export.is_private_picture(uuid) else tag

    def picture_name(self, uuid: str) -> str:
        return f"{uuid}.{self._export.gallery.get(uuid, JsonObject(None)).text('ext') or 'png'}"

    def html(self, source: str) -> str:
        """Return Kanka's HTML with its mentions as links, and its gallery's pictures named as in the export."""
        return replace_marks(_MARKS, self._mark, source)

    def value(self, source: str) -> str:
        """Return an attribute's value, which may be plain words or HTML, as our text."""
        if not re.search(r"[<\[{]|&\w+;|&#", source):
            return source.strip()
        return self.markdown(self.html(source.replace("\n", "<br>")), inline=True)

    def section(self, heading: str, html: str, private: bool, level: int = 2) -> None:
        self.add(self.html(html), heading, PRIVATE if private else "", level)

    def listing(self, heading: str, items: Iterable[Item]) -> None:
        """Add a list. Its private items come last, in a secret, and take the heading with them if there is no other."""
        found = [item for item in items if item[0]]
        for private in (False, True):
            if lines := [f"<li>{html}</li>" for html, hidden in found if hidden == private]:
                self.add(f"<ul>{''.join(lines)}</ul>", heading, PRIVATE if private else "")
                heading = ""

    def item(self, row: JsonObject, target: Entity | None, *details: str) -> Item:
        """Describe a row by the entity that it names, or else by its own name."""
        name = self.mention(target, row.line("name")) if target else escape(row.line("name"))
        told = ", ".join(self.html(row.text(key)) for key in details if row.text(key).strip())
        return ": ".join(filter(None, (name, told))), is_private(row) or bool(target and target.is_private)

    def _traits(self, personality: bool) -> Iterator[Item]:
        own = self._entity.own
        for row in own.objects("characterTraits", "character_traits", order="default_order"):
            if (
                row.text("section_id") == _PERSONALITY or row.text("section") == "personality"
            ) == personality:
                html, private = self.item(row, None, "entry")
                yield html, private or (personality and not own.flag("is_personality_visible"))

    def _timeline(self) -> None:
        elements: dict[str, list[Item]] = {}
        for row in self._entity.own.objects("elements", order="position"):
            item = self.item(row, self._export.entity(row, "entity_id"), "role", "date", "entry")
            elements.setdefault(row.text("era_id"), []).append(item)
        for era in self._entity.own.objects("eras", order="position"):
            years = " to ".join(filter(None, (era.line("start_year"), era.line("end_year"))))
            self.section(
                era.line("name") + (f" ({years})" if years else ""), era.text("entry"), is_private(era)
            )
            self.listing("", elements.pop(era.text("id"), ()))
        self.listing("Elements", (item for items in elements.values() for item in items))

    def _web_links(self) -> Iterator[Item]:
        for row in self._entity.common.objects("assets"):
            if row.text("type_id") == _LINK:
                address = escape(row.object("metadata").text("url"))
                yield f'<a href="{address}">{escape(row.line("name"))}</a>', is_private(row)

    def write(self) -> None:
        """Add all that every module may have."""
        export, own, common = self._export, self._entity.own, self._entity.common
        self.section("", self._entity.entry, False)
        self.listing("Appearance", self._traits(False))
        self.listing("Personality", self._traits(True))
        self._timeline()
        for post in self._entity.posts:
            self.section(post.line("name"), post.text("entry"), is_private(post))
        carried = common.objects("inventories")
        self.listing(
            "Inventory",
            (self.item(row, export.member_of("item", row), "amount", "description") for row in carried),
        )
        abilities = common.objects("abilities", order="position")
        self.listing(
            "Abilities", (self.item(row, export.member_of("ability", row), "note") for row in abilities)
        )
        self.listing("Months", (self.item(row, None, "length") for row in months_of(own)))
        self.listing("Links", self._web_links())
        for layer in own.objects("layers", order="position"):
            uuid, path = layer.text("image_uuid"), layer.text("image_path")
            picture = self._gallery_picture(uuid) if uuid else f'<img src="{escape(path)}">'
            self.add(
                picture + self.html(layer.text("entry")),
                layer.line("name"),
                PRIVATE if is_private(layer) else "",
            )
