"""A scene, opened for writing inside its adventure's page."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from pantheon_desktop.campaign.play import scene_writing
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.sheets import load_sheet
from pantheon_desktop.ui.common.encounter_forecast import EncounterForecast
from pantheon_desktop.ui.core.binding import BODY, NAME, Binding
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.kit.layouts import column, put
from pantheon_desktop.ui.kit.widgets import Card, LineEdit, caption
from pantheon_desktop.ui.sheet.form import Editor, editor_for, facts_grid
from pantheon_desktop.ui.text.editor import MarkdownEditor
from pantheon_desktop.ui.text.tools import TextBox


class NameEntry(LineEdit):
    """A line that adds what was typed when Enter is pressed, and is then ready for the next."""

    def __init__(self, bridge: CampaignBridge, name: str, hint: str, add: Callable[[str], object]) -> None:
        super().__init__(name, hint)
        self._bridge, self._add = bridge, add
        self.returnPressed.connect(self._enter)

    def _enter(self) -> None:
        if self.text().strip():
            self._bridge.run(self._add_and_clear)

    def _add_and_clear(self) -> None:
        self._add(self.text())
        self.clear()


class SceneEditor(Card):
    """Edits one scene at a time: its text, cast, ways through and fight."""

    def __init__(self, bridge: CampaignBridge, scene: Record) -> None:
        super().__init__("window")
        self._bridge, self._campaign = bridge, bridge.campaign
        self.binding = binding = Binding(bridge, scene)
        fields = load_sheet("scene").fields
        facts = [editor_for(binding, field) for field in (NAME, fields["place"])]
        self.text = MarkdownEditor(binding, BODY, 90)
        self._text_box = TextBox(self.text, "Text")
        self.cast, self.ways = editor_for(binding, fields["cast"]), editor_for(binding, fields["ways"])
        self._editors = [*facts, self.cast, self.ways]
        self.new_cast = NameEntry(
            bridge,
            "Add to the cast",
            "Add someone: a name, then a colon and what they want",
            self._add_to_cast,
        )
        self.new_foes = NameEntry(
            bridge, "Add opponents", "Add opponents: a name, or 6 wolves", self._add_foes
        )
        self.foes: Editor | None = None
        self.forecast = EncounterForecast(bridge)
        self._fight, self._fight_body = QWidget(), column(self.forecast, spacing=6)
        self._fight.setLayout(self._fight_body)
        self.body.setSpacing(6)
        put(self.body, facts_grid(facts, 2), self._text_box)
        put(self.body, caption("Cast · GM only", "gm"), self.cast, self.new_cast)
        put(self.body, caption("Ways through · GM only", "gm"), self.ways)
        put(self.body, caption("The fight · GM only", "gm"), self.new_foes, self._fight)

    def _add_to_cast(self, typed: str) -> None:
        scene_writing.add_to_cast(self._campaign, self.binding.record.id, typed)

    def _add_foes(self, typed: str) -> None:
        scene_writing.add_foes(self._campaign, self.binding.record.id, typed)

    def show_scene(self, scene: Record) -> None:
        self.binding.bind(scene)
        self._text_box.display()
        for editor in self._editors:
            editor.display()
        self.cast.setVisible(bool(scene.fields.get("cast")))  # Empty, it would only repeat the line below it.
        encounter = scene_writing.encounter_of(self._campaign, scene)
        self._fight.setVisible(encounter is not None)
        if encounter is None:
            return
        if self.foes is None:
            self.foes = editor_for(Binding(self._bridge, encounter), load_sheet("encounter").fields["foes"])
            self._fight_body.insertWidget(0, self.foes)
        self.foes.binding.bind(encounter)
        self.foes.display()
        self.forecast.show_encounter(encounter.id)
