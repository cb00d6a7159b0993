"""The page for the evening: the scene, what there is to tick, and the party, all in sight at once."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from pantheon_desktop.campaign.play import adventures, combat, evening
from pantheon_desktop.model.history import ChangeSet
from pantheon_desktop.model.kinds import FIGHT_ID
from pantheon_desktop.model.records import Record
from pantheon_desktop.model.text import shortened
from pantheon_desktop.ui.adventures.running.map_pane import MapPane, map_at_hand
from pantheon_desktop.ui.adventures.running.party_strip import PartyStrip
from pantheon_desktop.ui.adventures.running.scene_column import SceneColumn
from pantheon_desktop.ui.adventures.running.tick_column import TickColumn
from pantheon_desktop.ui.common.clock_dialog import ClockDialog
from pantheon_desktop.ui.common.encounter_forecast import DifficultyWord
from pantheon_desktop.ui.core.bridge import CampaignBridge, record_location
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.core.page import Page
from pantheon_desktop.ui.kit.layouts import STRETCH, column, holder, row, tab_in_reading_order
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.scrolling import scroll_area_around
from pantheon_desktop.ui.kit.widgets import Button, Divider, Label, plain_tooltip

NARROWEST_TICKS, WIDEST_TICKS = 170, 380
_MAP, _OUTLINE = "map", "outline"
_TABLE_COMMANDS = (
    "show_to_players",
    "roll_table",
    "award_party",
    "hand_over",
    "use_purse",
    "finish_adventure",
    "print_pack",
)


class EveningPage(Page):
    """Runs an adventure. Its location names the adventure, or the scene to open it at."""

    def __init__(self, bridge: CampaignBridge, name: str) -> None:
        super().__init__(bridge, name)
        self.adventure: Record | None = None
        self.scenes: list[Record] = []
        self.scene: Record | None = None
        self._name: str | None = None
        self._looking_at: str | None = None  # a scene that the GM has chosen to read
        self._in_play: str | None = None
        self._running: str | None = None  # the game session, when the page last looked
        self._recap: str | None = None  # the game session that has just ended
        self._shows_players_recap = False
        self._instead = ""  # what takes the scene's place for now: _MAP or _OUTLINE
        self.where, self.title = Label(role="caption", ink="muted"), Label(role="heading")
        for label in (self.where, self.title):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.chooser = MenuButton("Scenes", self._fill_scenes, hint="Read any scene, without playing it")
        self.fight = Button("Start fight", self._start_fight)
        self.difficulty = DifficultyWord(bridge)
        self.onward = Button("", self._go_on, "primary")
        self.onward.setFixedWidth(Button("End the evening", look="primary").sizeHint().width())
        self.text, self.ticks, self.party = SceneColumn(bridge), TickColumn(bridge), PartyStrip(bridge, self)
        self.text.skill_wanted.connect(self.party.picker.begin)
        titles = column(self.where, self.title, spacing=0)
        head = row(titles, self.difficulty, self.fight, self.chooser, self.onward)
        head.setContentsMargins(16, 8, 12, 4)
        head.setStretch(0, 1)
        self.party.picker.box.setMaximumWidth(260)
        self.map, self.map_button = MapPane(bridge), Button("Map", self._switch_map)
        tools = row(
            self.party.picker.box, STRETCH, self.map_button, MenuButton("At the table", self._fill_more)
        )
        tools.setStretch(0, 2)
        foot = column(tools, self.party, margins=(12, 6, 12, 8))
        self._side = holder(column(self.ticks.jump_bar, self.ticks, spacing=0))
        columns = row(self.text, self._side, self.map, spacing=0)
        self.frame = column(head, columns, Divider(), foot, spacing=0)
        self.frame.setStretch(1, 1)
        self.setLayout(self.frame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(min(max(self.width() * 36 // 100, NARROWEST_TICKS), WIDEST_TICKS))
        self.party.picker.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let Page Up and Page Down turn the scene from the page's head and foot too."""
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.text.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Scroll to the control that Tab reaches in another column. Qt does so only within one."""
        moved, reached = super().focusNextPrevChild(forward), self.focusWidget()
        if reached and reached.visibleRegion().isEmpty() and (area := scroll_area_around(reached)):
            area.ensureWidgetVisible(reached)
        return moved

    def display(self, name: str) -> None:
        self.map.display(None)  # It heard of no change while this page was hidden.
        if name != self._name:
            self._name, self._instead = name, ""
            self._running = self._recap = self._in_play = None
            self._read()
            self._looking_at = name
        self._show()

    def refresh(self, changes: ChangeSet) -> None:
        # Going back to a scene that was played changes no record, only the log.
        if (
            changes.keys.keys() - {FIGHT_ID}
            or evening.scene_in_play(self.campaign, self.scenes) != self._in_play
        ):
            self._show()
        elif changes.keys:
            self._show_fight_button()
        self.map.refresh(changes)

    def selection(self) -> list[str]:
        if self.map.map_id:
            return [self.map.map_id]
        shown = self.adventure if self._instead == _OUTLINE else self.scene or self.adventure
        return [shown.id] if shown else []

    def focus_first(self) -> None:
        self.party.picker.box.setFocus()

    def _read(self) -> None:
        """Find the adventure and the scene to show. When play moves on, by an undo too, the page follows it."""
        campaign = self.campaign
        named = campaign.read.get(self._name) if self._name else evening.likeliest_adventure(campaign)
        loose = [named] if named and named.kind == "scene" and not named.trashed else []
        found = campaign.read.get(loose[0].parent or "") if loose else named
        self.adventure = found if found and found.kind == "adventure" and not found.trashed else None
        self.scenes = adventures.scenes(campaign, self.adventure.id) if self.adventure else loose
        if (in_play := evening.scene_in_play(campaign, self.scenes)) != self._in_play:
            self._in_play, self._looking_at, self._instead = in_play, None, ""
        chosen = next((scene for scene in self.scenes if scene.id == self._looking_at), None)
        self.scene = chosen or evening.scene_to_open(campaign, self.scenes)
        last = campaign.read.get(self._running or self._recap or "")
        self._running = campaign.session_id
        is_over = last and last.fields.get("ended") and not last.trashed and not self._running
        self._recap = last.id if last and is_over else None

    def _show(self) -> None:
        self._read()
        adventure, scene = self.adventure, self.scene
        where = [adventure.title] if adventure else []
        if self._recap:
            session = self.campaign.record(self._recap)
            title, other = session.title, "Read yours" if self._shows_players_recap else "Read the players’"
            self.text.show_recap(
                session, self._shows_players_recap, Button(other, self._switch_recap, "link")
            )
        elif adventure and self._instead == _OUTLINE:
            title, where = adventure.title, ["The adventure’s own text"]
            self.text.show_advice("Choose a scene under Scenes to go back.", adventure)
        elif scene:
            title = scene.title
            where.append(f"Scene {self.scenes.index(scene) + 1} of {len(self.scenes)}")
            where += ["in play"] if scene.id == self._in_play else []
            self.text.show_scene(scene)
        elif adventure:
            title, where = adventure.title, ["No scenes yet"]
            self.text.show_advice(
                "Give the adventure scenes on its own page, or run it from its text.", adventure
            )
        else:
            title = "No adventure to run"
            self.text.show_advice("Open an adventure, and choose Play ▸ Run the adventure.")
        self.title.setText(title)
        self.title.setToolTip(plain_tooltip(title))
        self.where.setText(" · ".join(where))
        self.ticks.display(adventure, scene)
        self.party.display()
        self._show_map()
        self._show_buttons()
        tab_in_reading_order(self.frame)

    def _show_map(self) -> None:
        found = map_at_hand(self.campaign, self.scene) if self.scene and not self._recap else None
        shown = found if self._instead == _MAP else None
        for part in (self.text, self._side, self.party):
            part.setVisible(shown is None)
        self.map.display(shown)
        self.map_button.setVisible(found is not None)
        self.map_button.setText("Back to the scene" if shown else "Map")
        self.map_button.setToolTip(plain_tooltip(found.title if found and not shown else ""))

    def _show_instead(self, what: str) -> None:
        if self.bridge.flush():
            self._instead, self._recap = what, None
            self._show()

    def _switch_map(self) -> None:
        self._show_instead("" if self.map.map_id else _MAP)

    def _show_buttons(self) -> None:
        text, hint = "", ""
        if self._recap:
            if self.scene and self._is_unfinished():
                text, hint = "To the scene", f"Leave the recap for {self.scene.title}"
        elif self.scene and self.scene.id != self._in_play:
            text, hint = "Play this scene", "What happens next is told under it in the recap"
        elif following := self._following():
            text, hint = "Next scene", following.title
        elif self._in_play and self._is_unfinished():
            text, hint = "Finish…", "Every scene has been played"
        elif self._in_play:
            text, hint = "End the evening", "End the game session, and read its recap"
        self.onward.setText(text)
        self.onward.setToolTip(plain_tooltip(f"{hint} ({REGISTRY['continue_evening'].shown_keys})"))
        self.onward.setVisible(bool(text))
        self.chooser.setVisible(bool(self.scenes))
        self._show_fight_button()

    def _encounter(self) -> Record | None:
        scene = None if self._recap else self.scene
        return self.text.linked(self.text.resolved(scene).fields.get("encounter")) if scene else None

    def _show_fight_button(self) -> None:
        encounter = self._encounter()
        # During its fight the title needs the room, since a stat block may open beside the page.
        can_start = bool(encounter and encounter.id not in combat.load(self.campaign).fight.encounters)
        self.fight.setVisible(can_start)
        self.difficulty.setVisible(can_start)
        if encounter:
            self.difficulty.show_encounter(encounter.id)
            self.fight.setToolTip(
                plain_tooltip(f"{encounter.title} ({REGISTRY['start_scene_fight'].shown_keys})")
            )

    def _is_unfinished(self) -> bool:
        return self.adventure is not None and self.adventure.fields.get("progress") != adventures.FINISHED

    def _following(self) -> Record | None:
        return evening.next_scene(self.scenes, self._in_play) if self._in_play else None

    def _go_on(self) -> None:
        if self._recap:
            self._show_instead("")
        elif coming := self.scene if self.scene and self.scene.id != self._in_play else self._following():
            self.bridge.run(evening.begin_scene, self.campaign, coming.id)
        else:
            self.bridge.command_wanted.emit("finish_adventure" if self._is_unfinished() else "toggle_session")

    def _start_fight(self) -> None:
        """Start the scene's fight. That puts the scene in play, so that the recap tells the fight under it."""
        if self.scene and (encounter := self._encounter()):
            if self.scene.id != self._in_play:
                self.bridge.run(evening.begin_scene, self.campaign, self.scene.id)
            self.bridge.encounter_wanted.emit(encounter.id)

    def _switch_recap(self) -> None:
        self._shows_players_recap ^= True
        self._show()

    def _look_at(self, scene_id: str) -> None:
        self._looking_at = scene_id
        self._show_instead("")

    def _fill_scenes(self, menu: QMenu) -> None:
        if self.adventure:
            outline = partial(self._show_instead, _OUTLINE)
            add_item(menu, "The adventure’s own text", outline, self._instead == _OUTLINE)
        for scene in self.scenes:
            state = (
                " (in play)"
                if scene.id == self._in_play
                else " (played)"
                if scene.fields.get("played")
                else ""
            )
            is_shown = scene == self.scene and not self._recap and self._instead != _OUTLINE
            add_item(menu, shortened(scene.title, 60) + state, partial(self._look_at, scene.id), is_shown)
        menu.addSeparator()
        for record in filter(None, (self.scene, self.adventure)):
            add_item(menu, f"Edit this {record.kind}", partial(self.bridge.go, record_location(record.id)))

    def _fill_more(self, menu: QMenu) -> None:
        run = self.bridge.command_wanted.emit
        for command in (REGISTRY[key] for key in _TABLE_COMMANDS):
            add_item(menu, f"{command.title}\t{command.shown_keys}", partial(run, command.id))
        if owner := self.adventure or self.scene:
            add_item(menu, "Add a clock…", lambda: ClockDialog(self.window(), self.campaign, owner.id).open())
        waiting = menu.addMenu("Let time pass")
        for command in REGISTRY.values():
            if command.menu == "Play/Let time pass":
                add_item(waiting, command.title, partial(run, command.id))
