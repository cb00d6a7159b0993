"""A plot against a nation: an outrage, an informant, a hideout with the proof, and a day on which it lands."""

from pantheon_desktop.model.clocks import Clock
from pantheon_desktop.rules.adventures.cards import Way, slots_in
from pantheon_desktop.rules.adventures.draft import (
    SIDE_GOAL,
    STEP,
    WHOLE,
    Clue,
    Draft,
    Reference,
    ending,
    joined,
    read_aloud,
    secret,
    sentences,
)
from pantheon_desktop.rules.adventures.setting import Origin
from pantheon_desktop.rules.adventures.shared_scenes import add_road, add_town_and_contact, add_town_scene

_HALF_DAYS = 6


def write_plot(draft: Draft) -> None:
    plot = draft.roles["plot"].card
    captive, informant = ("hirelings", "opening scene"), ("contact", "town scene")
    agent, proof = ("agent", "hideout scene"), ("proof", "hideout scene")
    draft.clues = [
        Clue("The orders come from {agent}, at {hideout}.", (captive, informant), "road scene"),
        Clue(plot["weakness"], (captive, informant), "hideout scene"),
        Clue(sentences("{villain} is behind it.", plot["plan"]), (agent, proof), "last scene"),
        Clue(plot["when"], (agent, proof), "last scene"),
    ]
    _add_records(draft)
    _add_opening(draft)
    add_town_scene(draft)
    add_road(draft, "hideout")
    _add_hideout(draft)
    _add_last_scene(draft)
    _add_adventure(draft)


def _add_records(draft: Draft) -> None:
    plot, hideout, hirelings = (draft.roles[key].card for key in ("plot", "hideout", "hirelings"))
    land = Reference("land")
    draft.add("land", "nation")
    if "neighbour" in slots_in(repr(plot)):
        draft.add("neighbour", "nation")
    add_town_and_contact(draft, nation=land)
    draft.add("villain", "character")
    draft.add(
        "employer", "character", sentences("Answers for the peace of {town}.", draft.roles["employer"].text)
    )
    agent = sentences(plot["agent is"], draft.roles["agent"].text)
    draft.add("agent", "character", joined(agent, secret("Works for {villain}.", plot["weakness"])))
    draft.add("hideout", "place", hideout["is"], type="Lair", nation=land)
    draft.add("stage", "place", plot["stage is"], "town", nation=land)
    draft.add_foe("hirelings", hirelings["is"], "land")
    draft.add("proof", "item", secret(plot["proof is"]), holder=Reference("hideout"))
    draft.add("treasure", "item", holder=Reference("hideout"))


def _errand(goal: str) -> str:
    return goal and f"For the heroes to {goal[0].lower()}{goal[1:]}"


def _add_opening(draft: Draft) -> None:
    plot, hirelings = draft.roles["plot"].card, draft.roles["hirelings"]
    draft.add_encounter(
        "opening fight",
        "{hirelings} in {town}",
        "town",
        "They were paid for an errand and not for a battle, and they run when two are down.",
        {"hirelings": max(hirelings.count - 1, 2)},
    )
    draft.add_scene(
        "opening scene",
        plot["opening"] or "Trouble in {town}",
        "town",
        [
            read_aloud(plot["sight"]),
            "This is the work of {hirelings}. They fight heroes who wade in, and any who is caught will talk.",
            "Afterwards {employer} sends for the heroes, having nobody else left to trust.",
            read_aloud(f"“{plot['speech']}”" if plot["speech"] else ""),
        ],
        {"employer": _errand(plot["goal"]), "hirelings": hirelings.card["wants"]},
        [*plot.ways[:1], *hirelings.card.ways],
        "opening fight",
    )


def _add_hideout(draft: Draft) -> None:
    plot, hideout = draft.roles["plot"].card, draft.roles["hideout"].card
    guards = draft.game.beside_leader(draft.roles["hirelings"].count)
    foes = {"hirelings": guards, "agent": 1}
    draft.add_encounter("hideout fight", "The alarm at {hideout}", "hideout", hideout["ground"], foes)
    draft.add_scene(
        "hideout scene",
        "Inside {hideout}",
        "hideout",
        [
            read_aloud(hideout["sight"]),
            secret(
                "{agent} is here, with more of {hirelings}. They fight if the alarm is raised."
                if guards
                else "{agent} is here, and fights alone if the alarm is raised. All of {hirelings} are out on errands.",
                "The three days began with the opening scene. Tell the players how much of them the clock has left.",
            ),
            secret(sentences(hideout["kept"], "The next payment is with it: {treasure}."), plot["proof is"]),
        ],
        {"agent": plot["agent wants"], "proof": ""},
        [
            *hideout.ways,
            Way("Get {agent} alone, and offer what {villain} never will.", "persuade", _BETRAYED),
        ],
        "hideout fight",
        {"town scene": "the way there"},
    )


_BETRAYED = "{agent} agrees, hands over the proof, and then sends a warning ahead."


_MENDED = (
    "With the list that was kept beside {proof}, {employer} removes everyone who was paid to keep the nation’s "
    "trouble alive, and sets about mending it. Ask each player what is different in {land} a season later."
)


def _behind_it(origin: Origin | None) -> str:
    """Tie the plot to the nation's trouble, or to the rival gods' threat."""
    if not (origin and origin.trouble):
        return ""
    if origin.mends:
        return (
            f"**The nation’s trouble.** {origin.trouble} It would have been dealt with by now, but {{villain}} pays "
            "to keep it going, since it draws every eye from the plot. A list of who is paid is kept with {proof}."
        )
    return f"**The last chance.** {origin.trouble} The rivals need only this plot to succeed."


def _add_last_scene(draft: Draft) -> None:
    plot, origin = draft.roles["plot"].card, draft.roles["origin"].origin
    draft.add_encounter(
        "last fight",
        "The reckoning at {stage}",
        "stage",
        "{villain} fights until the plan is plainly lost, and then spends the hirelings on a way out.",
        {"hirelings": draft.game.beside_leader(draft.roles["hirelings"].count), "villain": 1},
    )
    draft.add_scene(
        "last scene",
        "At {stage}",
        "stage",
        [
            read_aloud(plot["climax"]),
            secret(
                "{villain} is here to see it done, and fights if attacked or if the other ways fail. With {proof} "
                "in hand the heroes are believed, and without it they have only their word.",
                "If the clock has room left, they have time to prepare, and can try a failed way once more. If it "
                "is full, it has already begun, and they get one try.",
                sentences("**If they fail.**", plot["if not"]),
            ),
            ending("If it is stopped", plot["ending"]),
            _MENDED if origin and origin.mends else "",
            "Pay the goals, and finish the adventure.",
        ],
        {
            "villain": plot["villain wants"] or "To see it through, and not be seen doing it",
            "employer": "Something solid enough to act on",
        },
        plot.ways[1:] or [Way("Lay {proof} before everyone.", "persuade")],
        "last fight",
        {"hideout scene": "the proof, the place and the hour"},
    )


def _add_adventure(draft: Draft) -> None:
    plot, hideout, contact = (draft.roles[key].card for key in ("plot", "hideout", "contact"))
    origin = draft.roles["origin"].origin
    body = joined(
        sentences(plot["sign"], "{employer} needs outsiders to look into it."),
        secret(
            sentences("**What is going on.** {villain} is behind it.", plot["plan"], plot["when"]),
            _behind_it(origin),
            sentences(
                "**The weak link.** {agent} runs it from {hideout}.", plot["agent is"], plot["weakness"]
            ),
            sentences("**The proof.** {proof}.", plot["proof is"]),
            sentences("**If nobody stops it.**", plot["if not"]),
            "The heroes have three days. Tick the clock for each half day that goes by, and for each setback.",
        ),
    )
    rumours = [
        (plot["true"], "True"),
        (hideout["half true"], "Half true"),
        (plot["false"], "False"),
        (draft.roles["hirelings"].card["true"], "True"),
        (hideout["false"], "False"),
    ]
    draft.add_adventure(
        draft.roles["plot"].name,
        body,
        [
            ("Bring back proof of who is behind it", STEP, "{treasure}"),
            (plot["goal"], WHOLE, plot["reward"]),
            ("Win over {agent}, alive", SIDE_GOAL, "A witness who knows how {villain} works"),
            (contact["goal"], SIDE_GOAL, "A friend and a safe bed in {town}"),
        ],
        rumours,
        clocks=[Clock("The plot lands", _HALF_DAYS).as_row()],
        set_by=Reference("employer"),
        foils=origin.foils if origin else None,
        mends=origin.mends if origin else None,
    )
