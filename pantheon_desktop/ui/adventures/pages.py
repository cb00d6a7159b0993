"""An adventure, ready to run, and its scenes."""

from functools import partial
from typing import Any, cast

from PySide6.QtWidgets import QCheckBox, QLayout, QMenu, QWidget

from pantheon_desktop.campaign.play import adventures, scene_writing
from pantheon_desktop.model.records import Record, as_rows
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.adventures.scene_editor import NameEntry, SceneEditor
from pantheon_desktop.ui.core.binding import Binding
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.kit.layouts import STRETCH, column, put, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.rebuilding import rebuilding
from pantheon_desktop.ui.kit.scrolling import scroll_into_view
from pantheon_desktop.ui.kit.widgets import Button, Card, Label, LinkLabel, caption, escape, timer
from pantheon_desktop.ui.sheet.form import SectionCard
from pantheon_desktop.ui.sheet.record_page import RecordPage
from pantheon_desktop.ui.text.html import coloured


class _RunningPage(RecordPage):
    """The controls that an adventure's page and a scene's page share."""

    def played_box(self, scene: Record, text: str) -> QCheckBox:
        box = QCheckBox(text)
        box.setAccessibleName(f"{scene.title} is played")
        box.setChecked(scene.fields.get("played") is True)
        box.clicked.connect(
            lambda played: self.bridge.run(adventures.mark_played, self.campaign, scene.id, played)
        )
        return box

    def fight_buttons(self, scene: Record, look: str) -> list[Button]:
        """Return a Start fight button if the scene has an encounter, and otherwise none."""
        entry = scene_writing.encounter_of(self.campaign, scene)
        return (
            [Button("Start fight", partial(self.bridge.encounter_wanted.emit, entry.id), look, entry.title)]
            if entry
            else []
        )


class _AdventureBinding(Binding):
    """A binding that opens the reward dialogs when a goal is ticked or Finished is chosen."""

    def save(self, field: Field, value: Any, typing: bool = False) -> None:
        from pantheon_desktop.ui.adventures.dialogs import FinishDialog, PayGoalDialog

        window, before = cast(QWidget, self.bridge.parent()), as_rows(self.stored(field))
        pairs = enumerate(zip(before, as_rows(value), strict=False)) if field.key == "goals" else ()
        if ticked := [at for at, (old, new) in pairs if not old.get("done") and new == old | {"done": True}]:
            PayGoalDialog(window, self.campaign, self.record, ticked[0]).open()
        elif field.key == "progress" and value == adventures.FINISHED != self.stored(field):
            FinishDialog(window, self.campaign, self.record).open()
        else:
            super().save(field, value, typing)


class AdventurePage(_RunningPage):
    """An adventure's page, with its scenes in order. Any one of them opens in place for writing."""

    binding_type = _AdventureBinding

    def add_actions(self) -> None:
        card = Card()
        self._above, self._editor_place, self._below = column(spacing=4), column(), column(spacing=4)
        self._open_scene = ""
        self.scene_editor: SceneEditor | None = None
        self._scroll_timer = timer(self, 0, self._scroll_to_open_scene)
        self.new_scene = NameEntry(
            self.bridge, "Add a scene", "Add a scene: type its name, and press Enter", self._add_scene
        )
        self._run = Button(
            "Run", partial(self._command, "run_adventure"), "primary", "Run the evening from one page"
        )
        commands = {
            "New scene": "new_scene",
            "Finish…": "finish_adventure",
            "Save as a file…": "save_adventure",
        }
        self._buttons = {
            text: Button(text, partial(self._command, key), "link") for text, key in commands.items()
        }
        put(card.body, row(caption("Scenes"), STRETCH, *self._buttons.values(), self._run))
        put(card.body, self._above, self._editor_place, self._below, self.new_scene)
        put(self.scroll_area.body, card)

    def decorate(self, card: SectionCard) -> None:
        if card.section.fields[0].key == "goals":
            put(card.top, Button("Pay a goal…", partial(self._command, "pay_goal"), "link"))

    def update_own_parts(self) -> None:
        self._buttons["Finish…"].setVisible(self.binding.record.fields.get("progress") != adventures.FINISHED)
        scenes = adventures.scenes(self.campaign, self.binding.record.id)
        self._run.setVisible(bool(scenes))
        opened = next((scene for scene in scenes if scene.id == self._open_scene), None)
        split = scenes.index(opened) + 1 if opened else len(scenes)
        with rebuilding(self._above, self.scroll_area.body), rebuilding(self._below, self.scroll_area.body):
            put(self._above, *map(self._scene_row, scenes[:split]))
            put(self._below, *map(self._scene_row, scenes[split:]))
            self._show_editor(opened)

    def _show_editor(self, scene: Record | None) -> None:
        if scene and not self.scene_editor:
            self.scene_editor = SceneEditor(self.bridge, scene)
            put(self._editor_place, self.scene_editor)
        if self.scene_editor:
            if scene:
                self.scene_editor.show_scene(scene)
            self.scene_editor.setVisible(scene is not None)

    def _add_scene(self, typed: str) -> None:
        self._toggle_writing(scene_writing.add_scene(self.campaign, self.binding.record.id, typed).id)

    def _toggle_writing(self, scene_id: str) -> None:
        if self.bridge.flush():
            self._open_scene = "" if scene_id == self._open_scene else scene_id
            self.update_own_parts()
            self._scroll_timer.start()  # The new rows take no room until the event loop has shown them.

    def _scroll_to_open_scene(self) -> None:
        if self._open_scene and self.scene_editor:
            scroll_into_view(self.scene_editor, margin=44)  # with its row
            if self.new_scene.hasFocus():
                scroll_into_view(self.new_scene, margin=8)

    def _scene_row(self, scene: Record) -> QLayout:
        def fill(menu: QMenu) -> None:
            for text, step in (("Earlier", -1), ("Later", 1)):
                add_item(
                    menu,
                    text,
                    partial(self.bridge.run, adventures.move_scene, self.campaign, scene.id, step),
                )

        name = LinkLabel(self.bridge.go)
        name.show_links([(record_location(scene.id), scene.title)])
        advice = escape(" ".join(adventures.advice(self.campaign, scene)))
        name.setText(f"{name.text()} &nbsp;{coloured(advice, 'muted', 12)}")
        move = MenuButton("Move", fill, "link")
        move.setAccessibleName(f"Move {scene.title}")
        write = Button(
            "Close" if scene.id == self._open_scene else "Write",
            partial(self._toggle_writing, scene.id),
            "link",
        )
        write.setAccessibleName(f"Write {scene.title}")
        line = row(
            self.played_box(scene, ""),
            name,
            *self.fight_buttons(scene, "link"),
            write,
            move,
        )
        line.setStretch(1, 1)
        return line


class ScenePage(_RunningPage):
    """A scene's page, with links to its adventure and the scenes beside it."""

    def add_actions(self) -> None:
        self._bar, self.advice = row(spacing=10), Label(ink="gm", wrap=True)
        put(self.scroll_area.body, self._bar, self.advice)

    def update_own_parts(self) -> None:
        scene = self.binding.record
        order = [other.id for other in adventures.scenes(self.campaign, scene.parent)]
        at = order.index(scene.id) if scene.id in order else len(order) + 1
        steps = [
            ("Adventure", scene.parent if order else None),
            ("← Earlier", order[at - 1] if 0 < at <= len(order) else None),
        ]
        steps.append(("Later →", order[at + 1] if at + 1 < len(order) else None))
        links = (
            Button(text, partial(self.bridge.go, record_location(to)), "link") for text, to in steps if to
        )
        with rebuilding(self._bar, self.scroll_area.body):
            put(
                self._bar,
                *self.fight_buttons(scene, "primary"),
                self.played_box(scene, "Played"),
                STRETCH,
                *links,
            )
        self.advice.set_text_or_hide(" ".join(adventures.advice(self.campaign, scene)))
