"""Running an adventure: its scenes, what they depend on, and its rewards."""

from pantheon_desktop.campaign import records
from pantheon_desktop.campaign.campaign import Campaign, Edit
from pantheon_desktop.campaign.play import game_sessions, ledgers, prep, things
from pantheon_desktop.markup.links import find_links, plain_words
from pantheon_desktop.model.belongings import HOLDER
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import Fields, Record, int_field, is_id, rows_field
from pantheon_desktop.rules.systems import GAMES

UNDER_WAY, FINISHED = "Under way", prep.FINISHED


def scenes(campaign: Campaign, adventure_id: str | None) -> list[Record]:
    """List an adventure's scenes in the GM's order, and then by name."""
    return [
        campaign.record(entry.id)
        for entry in campaign.read.children(adventure_id or "")
        if entry.kind == "scene"
    ]


def place_scene(campaign: Campaign, scene_id: str, at_scene: str) -> None:
    """Give a scene the place of another, in that one's adventure."""
    adventure = campaign.record(at_scene).parent
    order = [scene.id for scene in scenes(campaign, adventure)] or [at_scene]
    at = order.index(at_scene)
    order = [other for other in order if other != scene_id]
    order.insert(at, scene_id)
    with campaign.edit("Reorder the scenes") as edit:
        for position, moved in enumerate(order, 1):
            records.update(edit, moved, {"order": position}, parent=adventure)


def move_scene(campaign: Campaign, scene_id: str, step: int) -> None:
    order = [scene.id for scene in scenes(campaign, campaign.record(scene_id).parent)]
    if scene_id not in order:
        raise UserError(
            f"{campaign.name_of(scene_id)} is not in an adventure, so it has no place to move from."
        )
    place_scene(campaign, scene_id, order[min(max(order.index(scene_id) + step, 0), len(order) - 1)])


def advice(campaign: Campaign, scene: Record) -> list[str]:
    """List what the scene expects that has not happened yet. It never stops the GM."""
    notes = []
    for row in rows_field(scene.fields, "needs"):
        earlier = campaign.read.get(row["scene"]) if is_id(row.get("scene")) else None
        if earlier and not earlier.trashed and not earlier.fields.get("played"):
            notes.append(
                f"Usually follows {earlier.title}" + (f", for {row['why']}." if row.get("why") else ".")
            )
    return [] if scene.fields.get("played") else notes


def mark_played(campaign: Campaign, scene_id: str, played: bool) -> None:
    scene = campaign.record(scene_id)
    with campaign.edit(f"Mark {scene.title} as {'played' if played else 'not played'}") as edit:
        if played:
            note_played(edit, scene_id)
        else:
            edit.set(scene_id, {"played": None})


def note_played(edit: Edit, scene_id: str, data: Fields | None = None) -> None:
    """Tick a scene as played, with all that follows from it. `data` goes into its row of the log."""
    campaign, scene = edit.campaign, edit.set(scene_id, {"played": True})
    text = f"Played “{scene.title}”"
    edit.log("scene", text, scene_id, scene.parent, data, public=text if scene.shared else None)
    cast = (row.get("who") for row in rows_field(scene.fields, "cast"))
    for seen in filter(is_id, (scene.fields.get("place"), *cast)):
        edit.log("scene", "", seen)  # no words: it only counts as an appearance
    adventure = campaign.read.get(scene.parent or "")
    if adventure and adventure.kind == "adventure" and adventure.fields.get("progress") in (None, "Planned"):
        edit.set(adventure.id, {"progress": UNDER_WAY})
    if campaign.session_id:
        todo = rows_field(campaign.record(campaign.session_id).fields, "prep")
        edit.set(
            campaign.session_id,
            {"prep": [r | {"used": True} if r.get("record") == scene_id else r for r in todo] or None},
        )


def usual_reward(goal: Fields) -> int:
    """Return what a goal pays. One with no figure pays 1, unless it wins something else."""
    return int_field(goal, "reward", 0 if goal.get("prize") else 1)


def prize_items(campaign: Campaign, goal: Fields) -> list[Record]:
    """List the items that a goal's prize links to, and that neither a hero nor the party has yet."""
    linked = (campaign.read.resolve(link) for link in find_links(str(goal.get("prize", ""))))
    items = campaign.read.several(dict.fromkeys(e.id for e in linked if e and e.kind == "item"))
    holders = {holder.id for holder in things.at_hand(campaign, None)}
    return [item for item in items if item.fields.get(HOLDER) not in holders]


def pay_goal(
    campaign: Campaign, adventure_id: str, at: int, amount: int, heroes: list[str], with_items: bool = False
) -> None:
    """Tick off the goal in row `at`, and give each hero its reward. Its items can be shared and go to the party."""
    goals = rows_field(campaign.record(adventure_id).fields, "goals")
    name = str(goals[at].get("name", "A goal"))
    with campaign.edit(f"Pay the goal “{plain_words(name)}”") as edit:
        edit.set(adventure_id, {"goals": [*goals[:at], goals[at] | {"done": True}, *goals[at + 1 :]]})
        edit.log("goal", f"Achieved: {name}", adventure_id, public=f"Achieved: {name}")
        if amount:
            ledgers.give(edit, heroes, campaign.system.currency, amount, plain_words(name))
        for item in prize_items(campaign, goals[at]) if with_items else ():
            records.update(edit, item.id, shared=True)
            things.hand_over(edit, item.id, things.PARTY)


def _troubled_nation(campaign: Campaign, adventure: Record) -> Record | None:
    nation = campaign.read.get(str(adventure.fields.get("mends")))
    return nation if nation and not nation.trashed and str(nation.fields.get("trouble", "")).strip() else None


def stakes(campaign: Campaign, adventure: Record) -> list[tuple[str, str]]:
    """List what finishing would settle, each in words for the heroes' success and for their failure."""
    from pantheon_desktop.campaign.contest import race

    found = [stake] if (stake := race.stake_of(campaign, adventure)) else []
    if nation := _troubled_nation(campaign, adventure):
        found.append((f"The trouble in {nation.title} is over.", f"The trouble in {nation.title} goes on."))
    return found


def _end_trouble(edit: Edit, adventure: Record) -> None:
    """Clear the trouble of the nation that the adventure mends. The log keeps its words."""
    if nation := _troubled_nation(edit.campaign, adventure):
        trouble = " ".join(str(nation.fields["trouble"]).split())
        edit.set(nation.id, {"trouble": None})
        edit.log("outcome", f"The trouble in {nation.title} is over: {trouble}", nation.id)
        edit.notices.append(f"The trouble in {nation.title} is over.")


def _let_recover(edit: Edit, champion: Record) -> None:
    """Heal a rival who goes on scheming. The date may never move, and their next fight would find them down."""
    from pantheon_desktop.campaign.play import combat, resting

    is_fighting = any(one.record == champion.id for one in combat.load(edit.campaign).fight.combatants)
    if not is_fighting and resting.nurse(edit, champion):
        edit.log("rest", f"{champion.title} recovers, and schemes on")


def finish(campaign: Campaign, adventure_id: str, heroes: list[str], succeeded: bool = True) -> None:
    """Mark it finished, and give 1 to each of these heroes whose sheet has a field for that.

    Only if they `succeeded` is its scheme foiled, or its nation's trouble ended.
    """
    from pantheon_desktop.campaign.contest import race

    adventure = campaign.record(adventure_id)
    if adventure.fields.get("progress") == FINISHED:
        raise UserError(f"{adventure.title} is finished already.")
    with campaign.edit(f"Finish {adventure.title}") as edit:
        records.update(edit, adventure_id, {"progress": FINISHED})
        for session in game_sessions.planned(campaign):
            prep.drop_overtaken(edit, session)
        edit.log("goal", f"Finished {adventure.title}", adventure_id, public="The adventure is finished")
        if champion := race.finish_adventure(edit, adventure, succeeded):
            _let_recover(edit, campaign.record(champion))
        if succeeded:
            _end_trouble(edit, adventure)
        for game in GAMES.values():
            if game.finish_reward:
                ledgers.give(edit, heroes, game.finish_reward, 1, f"Finished {adventure.title}")


def open_goals(campaign: Campaign) -> list[tuple[Record, str]]:
    """List the open goals of adventures under way or, if none is, of those planned."""
    unfinished = [a for a in campaign.read.records(["adventure"]) if a.fields.get("progress") != FINISHED]
    begun = [
        adventure for adventure in unfinished if adventure.fields.get("progress") == UNDER_WAY
    ] or unfinished
    return [
        (a, str(row.get("name", "")))
        for a in begun[:6]
        for row in rows_field(a.fields, "goals")
        if not row.get("done")
    ]
