"""Back, forward, New, the palette, the clock and Print."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLayout, QMenu, QSizePolicy, QToolBar, QWidget

from pantheon_desktop.model.kinds import SHELVES
from pantheon_desktop.model.records import Record
from pantheon_desktop.ui.calendar.toolbar_clock import ToolbarClock
from pantheon_desktop.ui.core.bridge import record_location
from pantheon_desktop.ui.core.commands import REGISTRY
from pantheon_desktop.ui.creation.feature import new_record
from pantheon_desktop.ui.kit import paint
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import STRETCH, holder, row
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.theme import colours
from pantheon_desktop.ui.kit.widgets import Button
from pantheon_desktop.ui.shell.context import ShellContext
from pantheon_desktop.ui.shell.menus import offer


class PaletteButton(Button):
    """A button that looks like a search box, and opens the palette."""

    def sizeHint(self) -> QSize:
        return QSize(360, 30)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 30)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, inside = QPainter(self), self.rect().adjusted(10, 0, -10, 0)
        paint.box(painter, self.rect(), "page", "accent" if self.underMouse() or self.hasFocus() else "line")
        keys = REGISTRY["open_palette"].shown_keys
        paint.text(painter, inside.adjusted(0, 0, -50, 0), self.text(), colour="muted")
        paint.text(painter, inside, keys, "small", "muted", paint.RIGHT)


class Toolbar(QToolBar):
    """The toolbar of the GM's window."""

    def __init__(self, window: ShellContext) -> None:
        super().__init__("Toolbar")
        self._window = window
        self.setObjectName("Toolbar")
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)

        def button(text: str, command_id: str) -> Button:
            return Button(text, partial(window.run_command, command_id), hint=REGISTRY[command_id].title)

        self._back, self._forward = button("←", "go_back"), button("→", "go_forward")
        palette = deliberate(
            PaletteButton("Search or run a command", partial(window.run_command, "open_palette"))
        )
        palette.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clock = ToolbarClock(window.campaign, window.run_command)
        self._game_session_button = button("Start session", "toggle_session")
        items = (
            self._back,
            self._forward,
            new := MenuButton("New", self._fill_new, "primary"),
            palette,
            STRETCH,
            self.clock,
        )
        note, day, printing = (
            button("Quick note", "quick_note"),
            button("Next day", "next_day"),
            button("Print", "print_sheets"),
        )
        self._row = row(
            *items, self._game_session_button, note, day, printing, spacing=8, margins=(8, 2, 8, 4)
        )
        self._row.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._dispensable: list[QWidget] = [note, day, printing, self.clock]  # The menus have them too.
        self.addWidget(content := holder(self._row))
        content.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for changer in (
            new,
            self._game_session_button,
            note,
            day,
            self.clock.moon,
            *self.clock.times.values(),
        ):
            changer.setEnabled(window.campaign.writable)
        window.bridge.changed.connect(self._update)
        window.tabs.moved.connect(self._update)

    def _fill_new(self, menu: QMenu) -> None:
        from pantheon_desktop.campaign import templates

        kinds = [command.id for command in REGISTRY.values() if command.menu == "World/New"]
        offer(
            menu,
            self._window,
            "guided_character",
            "quick_character",
            "quick_villain",
            "generate_many",
            "make_world",
            "",
            *kinds,
        )
        for shelf in (shelf for shelf in self._window.campaign.shelves.values() if shelf.id not in SHELVES):
            add_item(
                menu,
                f"New {shelf.singular}",
                partial(self._window.bridge.run, new_record, shelf.id, self._window),
            )
        menu.addSeparator()
        from_template = menu.addMenu("From a template")
        for template in templates.available(self._window.campaign):
            add_item(from_template, template.title, partial(self._use, template))

    def _use(self, template: Record) -> None:
        from pantheon_desktop.campaign import templates

        window = self._window
        if made := window.bridge.run(templates.use, window.campaign, template):
            window.bridge.go(record_location(made.id))
            window.tabs.page.focus_first()

    def _update(self) -> None:
        window = self._window
        self._back.setEnabled(window.tabs.can_step(-1))
        self._forward.setEnabled(window.tabs.can_step(1))
        running, widths = window.campaign.session_id, self._changing_widths()
        self.clock.display()
        self._game_session_button.setText("End session" if running else "Start session")
        if self.isVisible() and self._changing_widths() != widths:  # Fitting lays out the whole window.
            self._fit()

    def _changing_widths(self) -> list[int]:
        return [part.sizeHint().width() for part in (self.clock, self._game_session_button)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Hide the dispensable parts that do not fit a narrow window, where Qt would hide the whole row."""
        widths = {part: part.sizeHint().width() + self._row.spacing() for part in self._dispensable}
        self._row.invalidate()
        needed = self._row.minimumSize().width() + sum(
            width for part, width in widths.items() if part.isHidden()
        )
        for part, width in widths.items():
            part.setVisible(fits := needed <= self.width() - 8)
            needed -= 0 if fits else width

    def paintEvent(self, event: QPaintEvent) -> None:
        QPainter(self).fillRect(0, self.height() - 1, self.width(), 1, colours["line"])
