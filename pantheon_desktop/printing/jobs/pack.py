"""Finding what tonight's game needs."""

from pantheon_desktop.campaign import links, references
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.contest import race
from pantheon_desktop.campaign.play import adventures, evening, game_sessions, prep
from pantheon_desktop.model.records import Record, int_field, is_id, new_id, rows_field
from pantheon_desktop.model.text import listed
from pantheon_desktop.printing.jobs.book import mentioned
from pantheon_desktop.printing.jobs.collector import Collector
from pantheon_desktop.printing.jobs.sheets import add_sheets, printed_digest
from pantheon_desktop.printing.layouts import pack
from pantheon_desktop.printing.layouts.party import party_pages
from pantheon_desktop.rules.fight_state import STAND_IN

_NEVER_HANDED_OUT = ("scene", "encounter", "adventure", "session", "party", "table")


def _live(campaign: Campaign, ids: list[object]) -> list[Record]:
    found = (campaign.read.get(key) for key in dict.fromkeys(filter(is_id, ids)))
    return [record for record in found if record and not record.trashed]


def tonight(campaign: Campaign) -> Record | None:
    """Return the game session under way, or else the next that is planned."""
    return (
        campaign.record(campaign.session_id) if campaign.session_id else game_sessions.next_planned(campaign)
    )


def _with_scenes(campaign: Campaign, records: list[Record]) -> list[Record]:
    """Follow each unfinished adventure with the scene where play stopped, and its unplayed ones."""
    found: dict[str, Record] = {}
    for record in records:
        found.setdefault(record.id, record)
        if record.kind == "adventure" and record.fields.get("progress") != adventures.FINISHED:
            scenes = adventures.scenes(campaign, record.id)
            stopped = evening.last_begun(campaign, scenes)
            for scene in scenes:
                if not scene.fields.get("played") or (stopped and stopped.record == scene.id):
                    found.setdefault(scene.id, scene)
    return list(found.values())


def _prepared(campaign: Campaign, session: Record | None) -> tuple[list[Record], list[Record]]:
    """Give the pages that the prep still lists, and those that its words only mention.

    If it names no page, adventure or scene, the unplayed scenes of the adventures under way stand in, or else
    those of the first that is planned.
    """
    waiting = prep.waiting(campaign, session) if session else []
    own = (prep.page(campaign, row) for row in waiting if row.get("record"))
    pages = {page.id: page for page in own if page}
    others = {page.id: page for row in waiting for page in prep.pages(campaign, row) if page.id not in pages}
    if not pages and not any(page.kind in ("adventure", "scene") for page in others.values()):
        begun = _live(campaign, [*campaign.read.having(["adventure"], "progress", adventures.UNDER_WAY)])
        begun = begun or _live(campaign, [*campaign.read.having(["adventure"], "progress", "Planned")[:1]])
        pages = {record.id: record for record in _with_scenes(campaign, begun) if record.kind == "scene"}
    return (
        [page for page in pages.values() if not prep.is_finished(campaign, page)],
        [page for page in others.values() if not prep.is_finished(campaign, page)],
    )


def _stand_ins(campaign: Campaign, names: list[object]) -> dict[str, Record]:
    """Make an unsaved creature, with the figures that the fight would give it, for each name that has no page."""
    sheet = campaign.sheet_for("creature")
    return {
        name: Record(
            new_id(),
            "creature",
            sheet.id,
            name,
            fields=sheet.defaults(),
            body=STAND_IN.format("This opponent"),
        )
        for name in (str(name) for name in names if name and not is_id(name))
    }


def _for_gm(collector: Collector, session: Record | None, last: Record | None, wanted: list[Record]) -> None:
    campaign, heroes = collector.campaign, collector.heroes(*wanted)
    wanted = [references.resolved(campaign, record) for record in _with_scenes(campaign, wanted)]
    # Scenes need their adventure's goals and rumours, their cast, and the fights, tables and items that they name.
    called = [record.id for record in mentioned(collector, wanted) if record.kind in ("encounter", "table")]
    inside = (campaign.read.children(r.id) for r in wanted if r.kind in ("adventure", "scene"))
    called += [entry.id for children in inside for entry in children if entry.kind == "encounter"]
    scenes = [record for record in wanted if record.kind == "scene"]
    cast = [row.get("who") for scene in scenes for row in rows_field(scene.fields, "cast")]
    parents = _live(campaign, [scene.parent for scene in scenes])
    named = (entry for record in (*parents, *scenes) for entry in links.outgoing(campaign.read, record))
    items = [entry.id for entry in named if entry.kind == "item"]
    news = race.news_since(campaign, last)
    ids = (record.id for record in (news, *parents, *wanted) if record)
    wanted = _live(campaign, [*ids, *called, *cast, *items])
    encounters = [references.resolved(campaign, record) for record in wanted if record.kind == "encounter"]
    opponents = [row.get("who") for e in encounters for row in rows_field(e.fields, "foes")]
    stand_ins = _stand_ins(campaign, opponents)
    foes = [*_live(campaign, opponents), *stand_ins.values()]
    pages = [
        r for r in wanted if r.kind not in ("encounter", "session") and r not in foes and r.shelf != "party"
    ]
    records = [*filter(None, (session, last)), *pages, *encounters, *foes]
    subjects = dict(
        zip((record.id for record in records), collector.subjects(records, linked=True), strict=True)
    )
    subjects |= {name: subjects[record.id] for name, record in stand_ins.items()}
    fights = [
        pack.PreparedFight(
            subjects[encounter.id],
            [
                (subjects[who], int_field(row, "count", 1))
                for row in rows_field(encounter.fields, "foes")
                if (who := str(row.get("who"))) in subjects
            ],
        )
        for encounter in encounters
    ]
    now, then = (subjects[record.id] if record else None for record in (session, last))
    if records:
        collector.parts.append(
            pack.running_order(collector.edition, now, then, [subjects[r.id] for r in pages], fights)
        )
    collector.parts += party_pages(collector.subjects(heroes), collector.edition)


def _for_players(
    collector: Collector, last: Record | None, prepared: list[Record], named: list[Record]
) -> None:
    recap = collector.subjects(collector.allowed([last])) if last and last.body else []
    offered = [r for r in prepared if r.shelf not in _NEVER_HANDED_OUT and r not in named]
    given = collector.in_order(collector.allowed(offered)) + [
        r for r in named if r.shelf not in ("party", "session", "adventure")
    ]
    if ticked := [record.title for record in given if not record.shared]:
        collector.notes.append(f"Not shared, but handed out because you chose them: {listed(ticked)}.")
    collector.parts += pack.handouts(collector.edition, next(iter(recap), None), collector.subjects(given))
    heroes, changed, same = (
        collector.heroes(),
        [r for r in named if r.shelf == "party"],
        list[Record](),
    )
    for hero, subject in zip(heroes, collector.subjects(heroes), strict=True):
        key, digest = printed_digest(hero, subject, collector)
        if hero not in changed:
            (same if collector.campaign.marks.get(key) == digest else changed).append(hero)
    add_sheets(collector, changed)
    if same:
        collector.notes.append(f"Unchanged since they were printed: {listed([hero.title for hero in same])}.")


def gather(collector: Collector) -> None:
    """Add the GM's running order, or the players' recap, handouts and changed sheets."""
    campaign, named = collector.campaign, collector.chosen()
    session = next((record for record in named if record.kind == "session"), None) or tonight(campaign)
    last, (prepared, in_words) = game_sessions.last_ended(campaign), _prepared(campaign, session)
    last = None if last == session else last
    wanted = prepared + [record for record in named if record not in prepared]
    if collector.for_gm:
        # What a to-do only mentions is no handout, or players would see who features tonight.
        _for_gm(collector, session, last, wanted + in_words)
    elif collector.request.for_gm:  # What the GM chose for their own pages is no handout unless it is shared.
        heroes = collector.allowed(record for record in named if record.shelf == "party")
        _for_players(collector, last, wanted, heroes)
    else:
        _for_players(collector, last, prepared, named)
