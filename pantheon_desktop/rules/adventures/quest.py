"""A god's quest: a prize under a hard condition, a people who know where, and a guardian who has the key."""

from pantheon_desktop.rules.adventures.cards import Way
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
from pantheon_desktop.rules.adventures.shared_scenes import add_road, add_town_and_contact, add_town_scene
from pantheon_desktop.rules.timing import condition


def write_quest(draft: Draft) -> None:
    quest, guardian = draft.roles["quest"].card, draft.roles["guardian"].card
    in_town, among_people = ("contact", "town scene"), ("speaker", "people scene")
    at_seat = ("guardian", "guardian scene")
    draft.clues = [
        Clue(
            "The god’s riddle means {key}, which {guardian} keeps at {seat}.",
            (in_town, among_people),
            "road scene",
        ),
        Clue(guardian["truth"], (among_people, ("seat", "guardian scene")), "guardian scene"),
        Clue(quest["path"], (among_people, at_seat), "lair scene"),
        Clue(quest["habit"], (in_town, at_seat), "lair scene"),
    ]
    _add_records(draft)
    quarrel = draft.roles["people"].card["quarrel"]
    speech = quest["speech"] and f"“{quest['speech']}”"
    summons = read_aloud(quest["omen"], speech, "So {god} sends you to {land}, and you come first to {town}.")
    add_town_scene(
        draft,
        quarrel and f"{{town}} is on bad terms with {{people}}. {quarrel}",
        summons,
    )
    _add_people(draft)
    add_road(draft, "seat")
    _add_guardian(draft)
    _add_lair(draft)
    _add_adventure(draft)


def _add_records(draft: Draft) -> None:
    quest, people, guardian = (draft.roles[key].card for key in ("quest", "people", "guardian"))
    draft.add("god", "deity")
    draft.add("land", "place", type="Island")
    add_town_and_contact(draft)
    draft.add("wilds", "place", people["wilds is"], "land")
    draft.add("seat", "place", guardian["seat is"], "land", type="Lair")
    lair = joined("The home of {keeper}.", secret(quest["path"]))
    opens = condition(quest["hour"], quest["moon"], "The way in can be found")
    draft.add("lair", "place", lair, "land", type="Lair", **opens)
    draft.add_foe("people", people["is"], "wilds")
    draft.add("speaker", "character", sentences("Speaks for {people}.", draft.roles["speaker"].text))
    draft.add_foe("guardian", joined(guardian["is"], secret(guardian["truth"])), "seat")
    draft.add_foe("keeper", joined(quest["keeper is"], secret(quest["habit"])), "lair")
    draft.add("key", "item", quest["key is"], type="Relic", holder=Reference("guardian"))
    draft.add("prize", "item", quest["prize is"], type="Relic", holder=Reference("lair"))
    draft.add("treasure", "item", holder=Reference("people"))


def _add_people(draft: Draft) -> None:
    people, guardian = draft.roles["people"], draft.roles["guardian"].card
    draft.add_encounter(
        "people fight",
        "A cold welcome in {wilds}",
        "wilds",
        "Once half of them are down, {speaker} calls a halt and offers to talk. The bargain is the same, "
        "but nobody is fed.",
        {"people": people.count},
    )
    draft.add_scene(
        "people scene",
        "Among {people}",
        "wilds",
        [
            read_aloud(people.card["sight"]),
            sentences(
                people.card["custom"], "Heroes who get it wrong, or draw first, have a fight on their hands."
            ),
            sentences(
                "**The bargain.**",
                guardian["harm"],
                "{speaker} says freely what is known of {guardian}, and will show the way to {lair} once that "
                "has stopped. How it stops is the heroes’ affair.",
            ),
        ],
        {"speaker": guardian["demand"], "people": people.card["wants"]},
        people.card.ways,
        "people fight",
    )


def _add_guardian(draft: Draft) -> None:
    card = draft.roles["guardian"].card
    draft.add_encounter("guardian fight", "The fight at {seat}", "seat", card["ground"], {"guardian": 1})
    draft.add_scene(
        "guardian scene",
        "The price of {key}",
        "seat",
        [
            read_aloud(card["sight"]),
            card["holds"],
            card["provoked"],
            "{guardian} knows this country better than anyone, and answers questions when contented, "
            "or when beaten and spared.",
        ],
        {"guardian": card["wants"], "key": ""},
        card.ways,
        "guardian fight",
        {"people scene": "what the guardian really wants"},
    )


def _add_lair(draft: Draft) -> None:
    card = draft.roles["quest"].card
    draft.add_encounter(
        "lair fight",
        "Roused in {lair}",
        "lair",
        "Winning this fight is no way to meet the god’s terms. Heroes who get out of {lair} are not followed, "
        "and can try again the next day.",
        {"keeper": 1},
    )
    draft.add_scene(
        "lair scene",
        "At {lair}",
        "lair",
        [
            read_aloud(card["sight"]),
            "Heroes who come without {key}, or who lose patience, rouse {keeper}.",
            card["habit"],
            ending("When it is done", card["ending"]),
            "Pay the goals, and finish the adventure.",
        ],
        {"keeper": card["keeper wants"], "prize": ""},
        card.ways or [Way("Use {key}, and keep to the god’s terms.")],
        "lair fight",
        {"people scene": "the way to the lair", "guardian scene": "the key"},
    )


def _add_adventure(draft: Draft) -> None:
    quest, people, guardian = (draft.roles[key].card for key in ("quest", "people", "guardian"))
    has_rival = "rival" in draft.roles
    body = joined(
        sentences("{god} sends the heroes to {land} for {prize}.", quest["terms"]),
        secret(
            sentences("**What is going on.**", quest["why"]),
            sentences("**The way there.**", quest["path"], "{people} can show it, but they have a price."),
            sentences(
                "**The price.**", guardian["harm"], "The heroes must put an end to that.", guardian["truth"]
            ),
            sentences(
                "**The key.** The god’s last words are a riddle. They mean {key}, which {guardian} keeps.",
                quest["key is"],
            ),
            "**A rival.** {rival} would enjoy seeing {god} disappointed, and on the last night offers one hero "
            "a favour in return for {prize}."
            if has_rival
            else "",
            "The heroes can go to the guardian first, but it is the people who know how to do so without a fight.",
        ),
    )
    rumours = [
        (quest["true"], "True"),
        (people["false"], "False"),
        (guardian["half true"], "Half true"),
        (people["true"], "True"),
        (quest["false"], "False"),
    ]
    draft.add_adventure(
        draft.roles["quest"].name,
        body,
        [
            (guardian["goal"], STEP, "The way to {lair}"),
            ("Win {key}", STEP, quest["gift"]),
            (quest["goal"], WHOLE, "The goodwill of {god}"),
            (people["goal"], SIDE_GOAL, "{treasure}"),
        ],
        rumours,
        set_by=Reference("god"),
    )
