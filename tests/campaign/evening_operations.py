"""The part of `operations.Player` that prepares and runs an evening."""

from pantheon_desktop.campaign.play import blows, combat, endings, evening, scene_writing, things, tuning
from pantheon_desktop.campaign.world import adventure_making
from pantheon_desktop.rules.blows import Save


class EveningOperations:
    def _holder(self):
        return things.PARTY if self._flag() else self._id("party", "character", "place")

    def _combatant(self):
        if not combat.load(self.campaign).fight.combatants:
            self.start_a_fight()
        return self._one(combat.load(self.campaign).fight.combatants).key

    def make_an_adventure(self):
        adventure_making.generate(self.campaign, 1, self.dice)

    def improvise(self):
        self._one((adventure_making.add_stranger, adventure_making.add_treasure))(self.campaign, self.dice)

    def write_a_scene(self):
        scene = scene_writing.add_scene(self.campaign, self._id("adventure"), self._name())
        scene_writing.add_to_cast(self.campaign, scene.id, f"{self._name()}: to be let alone")
        scene_writing.add_foes(self.campaign, self._id("scene"), f"2 {self._record('creature').name}")

    def tune_an_encounter(self):
        version = self._one(tuning.versions(self.campaign, encounter := self._id("encounter")))
        tuning.apply(self.campaign, encounter, version, "Hard")

    def run_a_scene(self):
        evening.begin_scene(self.campaign, self._id("scene"))
        evening.note_shown(self.campaign, self._id(), self._flag())
        key = self._one(("clues", "rumours"))
        evening.mark_heard(self.campaign, self._id("adventure"), key, self.random.randrange(3), self._flag())

    def give_a_thing(self):
        with self.campaign.edit("Give") as edit:
            things.hand_over(edit, self._id("item"), self._holder())
        with self.campaign.edit("Give") as edit:
            things.add_gear(edit, hero := self._id("party"), self._name())
            thing = self._one(things.belongings(self.campaign, self.campaign.record(hero)))
            things.give(edit, thing, self._one((self._holder(), None)))

    def move_money(self):
        with self.campaign.edit("Find silver") as edit:
            things.add_silver(edit, things.PARTY, self.random.randrange(-9, 99), "Loot")
        with self.campaign.edit("Pay") as edit:
            things.pay(edit, things.PARTY, self._holder(), 3)
            things.share_out(edit, [hero.id for hero in self.campaign.read.summaries(["party"])])

    def strike_several(self):
        if self.campaign.system_id != "freeform":  # The other games have no such dialog.
            return
        targets = {self._combatant(): self._one(("", "16", "n")) for _ in range(3)}
        save = self._one((None, Save("Dex", 14, True)))
        kind = self._one(("fire", "acid", "healing", ""))
        blows.strike(self.campaign, blows.Order(targets, "2d6", kind, save, "Prone", 2), self.dice)

    def add_a_condition(self):
        combat.add_condition(self.campaign, self._combatant(), "Frightened", self._one((1, None)))

    def end_a_hero(self):
        if dying := endings.dying_heroes(self.campaign):
            with self.campaign.edit("Decide") as edit:
                endings.decide(edit, dying[0].id, self._one(("saved", "dead")))
        else:
            endings.retire(self.campaign, self._id("party"), self._text())
