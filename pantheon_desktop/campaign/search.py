"""Search results, backlinks with their context, and links that are missing or broken."""

from msgspec import Struct
from msgspec.structs import replace

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.links import is_claimed, link_for, redirect
from pantheon_desktop.markup.inline import is_dice
from pantheon_desktop.markup.links import WIKILINK, Link, parse_link
from pantheon_desktop.markup.mentions import flattened, snippet, text_around, unlinked_mentions
from pantheon_desktop.markup.plugins import without_code
from pantheon_desktop.markup.query import plain_terms
from pantheon_desktop.model.records import SHORT_ID_LENGTH, Record, RecordSummary
from pantheon_desktop.model.sheets import Field, load_sheet
from pantheon_desktop.model.text import name_key, shortened
from pantheon_desktop.store import index, references
from pantheon_desktop.store.query.words import word_search

MOST_SUGGESTIONS = 200


class Suggestion(Struct, frozen=True):
    """A mention of a record that could be made a link."""

    source: RecordSummary
    target: RecordSummary
    start: int
    end: int
    context: str


class BrokenLink(Struct, frozen=True):
    """A link or reference that does not lead to one record."""

    source: RecordSummary
    name: str
    in_trash: str | None  # the id of the record that it would lead to, if restored
    kinds: tuple[str, ...] = ()  # that a reference field takes
    namesakes: int = 0  # where the name means several records


def preview(record: Record, length: int = 110) -> str:
    text = flattened(without_code(record.body).lstrip()[: length * 5])
    if not text and record.kind != "map":  # Its fields hold only the names of signs and a scale.
        text = ", ".join(sorted(dict.fromkeys(index.field_texts(record)), key=len, reverse=True)[:4])
    return shortened(text, length)


def search_snippet(campaign: Campaign, record_id: str, query: str) -> str:
    record, terms = campaign.record(record_id), [text for text, _ in word_search(plain_terms(query)).terms]
    elsewhere = "\n".join(
        (*(f"Also called {alias}" for alias in record.aliases), *index.field_texts(record), *record.tags)
    )
    return snippet(without_code(record.body), terms) or snippet(elsewhere, terms) or preview(record)


def backlink_context(campaign: Campaign, source_id: str, target: Record, keys: set[str]) -> str:
    """Return the words around the link, or the name of the field that holds it.

    `keys` are the target's link targets.
    """
    source = campaign.record(source_id)
    for match in WIKILINK.finditer(body := without_code(source.body)):
        if index.target_of(parse_link(match[1])) in keys:
            return text_around(body, match.start())
    known = load_sheet(source.sheet).fields
    fields = references.resolved(campaign.read, source).fields
    holding = (key for key, value in fields.items() if target.id in str(value) or target.name in str(value))
    return next(((known.get(key) or Field(key)).title for key in holding), "")


def _suggestions_in(campaign: Campaign, source: Record, names: dict[str, str]) -> list[Suggestion]:
    """Find the first unlinked mention of each record that the text does not link to yet."""
    linked = {
        entry.id
        for m in index.mentions(replace(source, fields={}))
        if isinstance(m, Link) and (entry := campaign.read.resolve(m))
    }
    found, seen = [], {source.id, *linked}
    for start, end in unlinked_mentions(source.body, names):
        if (target_id := names[name_key(source.body[start:end])]) not in seen and (
            target := campaign.read.summary(target_id)
        ):
            seen.add(target_id)
            origin = RecordSummary(source.id, source.kind, source.name, source.shared)
            found.append(Suggestion(origin, target, start, end, text_around(source.body, start)))
    return found


def suggestions(campaign: Campaign, record: Record) -> list[Suggestion]:
    """Find names that this text mentions without a link, then other texts that mention this record without one."""
    found = _suggestions_in(campaign, record, campaign.read.all_names())
    own = dict.fromkeys(index.name_keys(record), record.id)
    phrases = (name.replace('"', " ") for name in own)
    mentioning = {
        e.id: None
        for phrase in phrases
        for e in campaign.read.search.everything(f'"{phrase}"', MOST_SUGGESTIONS)
    }
    for source_id in mentioning:
        found += _suggestions_in(campaign, campaign.record(source_id), own)
    return found[:MOST_SUGGESTIONS]


def accept_suggestions(campaign: Campaign, chosen: list[Suggestion]) -> None:
    with campaign.edit("Add suggested links") as edit:
        for suggestion in sorted(chosen, key=lambda s: -s.start):
            body = campaign.record(suggestion.source.id).body
            typed, link = body[suggestion.start : suggestion.end], link_for(campaign.read, suggestion.target)
            link = (
                replace(link, name=typed)
                if name_key(typed) == name_key(link.name)
                else replace(link, label=typed)
            )
            in_table = body[body.rfind("\n", 0, suggestion.start) + 1 :].startswith("|")
            linked = link.source("\\|" if in_table else "|")
            records.update(
                edit, suggestion.source.id, body=body[: suggestion.start] + linked + body[suggestion.end :]
            )


def broken_links(campaign: Campaign) -> list[BrokenLink]:
    trash = {
        key: e.id
        for e in campaign.read.trash()
        for key in (
            *(index.by_name(e.name), index.by_id(e.id[:SHORT_ID_LENGTH]), index.by_reference(e.id)),
            *references.targets_for(e.kind, [e.name]),
        )
    }
    resolver = references.Resolver(campaign.read)
    found: dict[BrokenLink, None] = {}
    for source, targets in campaign.read.dangling().items():
        record = campaign.record(source.id)
        in_fields = [
            named
            for named in references.names_in(record)
            if targets.issuperset(named.targets) and not resolver.entry(named)
        ]
        for named in in_fields:
            namesakes = len(resolver.candidates(named))
            trashed = next((trash[key] for key in named.targets if key in trash and not namesakes), None)
            found[BrokenLink(source, named.name, trashed, named.field.kinds, namesakes)] = None
        listed_already = {named.name for named in in_fields}
        for mention in index.mentions(record):
            key = index.by_reference(mention) if isinstance(mention, str) else index.target_of(mention)
            if key not in targets or (isinstance(mention, Link) and (is_dice(mention) or not mention.name)):
                continue
            name = (
                mention.name
                if isinstance(mention, Link)
                else campaign.record(mention).title
                if key in trash
                else "(gone)"
            )
            if name not in listed_already:
                found[BrokenLink(source, name, trash.get(key))] = None
    return list(found)


def create_for_link(campaign: Campaign, kind: str, name: str, source_id: str) -> Record:
    """Make the record that a broken link names, and lead the source's broken links of that name to it."""
    with campaign.edit(f"Add {name}") as edit:
        source = campaign.record(source_id)
        called = (
            m for m in index.mentions(source) if isinstance(m, Link) and name_key(m.name) == name_key(name)
        )
        broken = {link for link in called if not campaign.read.resolve(link)}
        was_taken = is_claimed(campaign.read, name)
        record = records.create(edit, kind, name)
        short_id = record.short_id if was_taken else ""
        edit.put(
            redirect(source, lambda link: replace(link, short_id=short_id) if link in broken else link, {})
        )
    return record


def set_favourite(campaign: Campaign, ids: list[str], wanted: bool) -> None:
    others = [key for key in campaign.settings.favourite_ids if key not in ids]
    with campaign.edit("Add to favourites" if wanted else "Remove from favourites") as edit:
        edit.set_settings(favourites=others + ids if wanted else others)
