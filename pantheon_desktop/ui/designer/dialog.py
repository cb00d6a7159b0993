"""The designer: the GM's sections on the left, and the sheet that they make on the right."""

from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from pantheon_desktop.campaign import designs
from pantheon_desktop.model.designs import BARE, LAYOUTS, Design, build
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.formula_renames import field_with_names, new_names
from pantheon_desktop.model.records import Fields
from pantheon_desktop.model.sheets import Section, shared_section
from pantheon_desktop.model.text import key_of, listed
from pantheon_desktop.ui.core import preferences
from pantheon_desktop.ui.core.bridge import CampaignBridge
from pantheon_desktop.ui.designer.options import FieldOptions
from pantheon_desktop.ui.designer.preview import DesignPreview
from pantheon_desktop.ui.designer.section import SectionEditor
from pantheon_desktop.ui.kit.dialog import labelled
from pantheon_desktop.ui.kit.layouts import STRETCH, clear, column, holder, put, row, tab_in_reading_order
from pantheon_desktop.ui.kit.menus import MenuButton, add_item
from pantheon_desktop.ui.kit.scrolling import PageScrollArea
from pantheon_desktop.ui.kit.widgets import Label, LineEdit, combo, refill, timer
from pantheon_desktop.ui.sheet.unsaved_sheet import REVIEW_MS, UnsavedSheetDialog

_FILES = f"Sheets (*{designs.SUFFIX})"


class _TypedDesign(msgspec.Struct):
    """What is typed in the designer, as it is kept for recovery after a crash."""

    kind: str | None
    name: str
    plural: str
    base: str
    sections: list[tuple[Section, Fields]]


class DesignerDialog(UnsavedSheetDialog):
    """Edits the sheet of one kind of record, beside a preview."""

    def __init__(self, parent: QWidget, bridge: CampaignBridge, kind: str | None) -> None:
        """Open on this kind's sheet or, given None, on a new kind."""
        super().__init__(parent, bridge, "Sheet designer", "Use this sheet", 1220)
        self._kind = kind
        self._unseen: set[str] = set()
        self.editors: list[SectionEditor] = []
        self.name, self.plural, self.base = (
            LineEdit("Name", "Ship"),
            LineEdit("Plural", "Ships"),
            combo("Built on", ()),
        )
        self._plural, self._base = (
            holder(labelled("Plural", self.plural)),
            holder(labelled("Built on", self.base)),
        )
        self._base.setMinimumWidth(230)
        self.name.textEdited.connect(self.changed)
        self.plural.textEdited.connect(self.changed)
        self.base.activated.connect(self.changed)
        self._scroll_area, self._sections, self.preview = (
            PageScrollArea(),
            column(spacing=10),
            DesignPreview(bridge),
        )
        self._scroll_area.body.setContentsMargins(10, 10, 10, 10)
        self._about = Label(ink="muted", wrap=True)
        adding = row(MenuButton("Add a section", self._offer_sections), STRETCH)
        put(self._scroll_area.body, self._about, self._sections, adding, STRETCH)
        naming = row(labelled("Name", self.name), self._plural, self._base, spacing=10)
        self.secrecy = Label(ink="gm", wrap=True)
        self.options = FieldOptions(bridge)
        editing = column(naming, self._scroll_area, self.secrecy, self.options)
        editing.setStretch(1, 1)
        halves = row(editing, self.preview, spacing=14)
        halves.setStretch(0, 3)
        halves.setStretch(1, 2)
        self.add(halves)
        self.buttons.insertWidget(0, MenuButton("Open, save or remove", self._offer_files))
        self._show(
            designs.current(self.campaign, kind)
            if kind
            else Design("", "", BARE, "", (Section("facts", ()),))
        )
        self.name.setFocus()
        self.is_changed = False

    def _show(self, design: Design) -> None:
        self.bridge.flush()
        self.name.setText(design.title)
        self.plural.setText(design.plural)
        bases = designs.bases(self.campaign, self._kind or "")
        refill(
            self.base,
            zip(("The built-in sheet", "Nothing, for another game"), bases, strict=False),
            design.base,
        )
        self._base.setVisible(len(bases) > 1)
        self._plural.setVisible(design.base == BARE)
        self._unseen = designs.hidden_keys(self.campaign, self._kind) if self._kind else set()
        self.options.follow(None)
        clear(self._sections)
        self.editors = []
        for section in design.sections:
            self._add(section)
        self.review()

    def unsaved_input(self) -> dict[str, Any]:
        sections = [editor.as_typed() for editor in self.editors]
        typed_design = _TypedDesign(
            self._kind, self.name.text(), self.plural.text(), self.base.currentData(), sections
        )
        return msgspec.structs.asdict(typed_design) if self.is_changed else {}

    def restore_input(self, contents: dict[str, Any]) -> None:
        typed_design = msgspec.convert(contents, _TypedDesign)
        self._kind = typed_design.kind if typed_design.kind in self.campaign.kinds else None
        self._show(
            Design(typed_design.kind or "", typed_design.name, typed_design.base, typed_design.plural, ())
        )
        for section, typed in typed_design.sections:
            self._add(section).restore_input(typed)
        self.changed()
        self.review()

    def _add(self, section: Section) -> SectionEditor:
        self.editors.append(
            editor := SectionEditor(
                self.bridge, section, self._unseen, self.changed, self._move, self.options.follow
            )
        )
        put(self._sections, editor)
        self.changed()
        return editor

    def _add_and_focus(self, section: Section) -> None:
        editor = self._add(section)
        (editor.rows if section.fields else editor.title).setFocus()
        bar = self._scroll_area.verticalScrollBar()
        timer(editor, REVIEW_MS, lambda: bar.setValue(bar.maximum())).start()

    def _move(self, editor: SectionEditor, step: int | None) -> None:
        self.bridge.flush()
        at = self.editors.index(editor)
        self.editors.remove(editor)
        self._sections.removeWidget(editor)
        if step is None:
            self.options.follow(None)
            editor.deleteLater()
        else:
            self.editors.insert(to := min(max(at + step, 0), len(self.editors)), editor)
            self._sections.insertWidget(to, editor)
        self.changed()

    def _offer_sections(self, menu: QMenu) -> None:
        for layout, (title, _) in LAYOUTS.items():
            lines = 3 if layout in ("table", "prose") else 0
            add_item(menu, title, partial(self._add_and_focus, Section(layout, (), lines=lines)))  # type: ignore[arg-type]
        if self.campaign.game.fight_sections and self._kind in ("character", "creature"):
            menu.addSection("Used in fights")
            for part, title in self.campaign.game.fight_sections.items():
                add_item(menu, title, partial(self._add_and_focus, shared_section(part)))

    def _offer_files(self, menu: QMenu) -> None:
        add_item(menu, "Open a sheet file…", self._choose_file)
        for sheet in self.campaign.game.ready_made_sheets:
            if path := sheet.paths.get(self._kind or ""):
                add_item(menu, f"Open the {sheet.name} sheet", partial(self.load, path))
        add_item(menu, "Save as a file to pass on…", self._save_file)
        if self._kind and self.base.currentData() == BARE:
            remove = partial(designs.remove_kind, self.campaign, self._kind)
            add_item(menu, "Remove this kind", partial(self.finish_with, remove))

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a sheet", "", _FILES)[0]:
            self.load(Path(name))

    def load(self, path: Path) -> None:
        """Show the design in a sheet file, which says which kind it is for. Nothing is saved yet."""

        def read() -> None:
            design = designs.check_for(self.campaign, designs.read_file(path))
            self._kind = design.kind if design.kind in self.campaign.kinds else None
            self._show(design)

        self.attempt(read)

    def _save_file(self) -> None:
        self.bridge.flush()
        offered = preferences.safe_file_name(self.name.text()) + designs.SUFFIX
        if self.attempt(self._planned) and (
            name := QFileDialog.getSaveFileName(self, "Save the sheet", offered, _FILES)[0]
        ):
            path = preferences.with_suffix(Path(name), designs.SUFFIX)
            self.attempt(lambda: designs.write_file(self._planned()[0], path))

    def _planned(self, if_unnamed: str = "") -> tuple[Design, dict[str, str]]:
        """Return the design as typed, and the new key of each renamed field by its old one."""
        title, read = (
            " ".join(self.name.text().split()) or if_unnamed,
            [editor.read() for editor in self.editors],
        )
        kind = self._kind or key_of(title)
        if not title:
            raise UserError("Give it a name first.")
        if self._kind is None and kind in self.campaign.kinds:
            raise UserError(f"There is a kind called “{title}” already. Open its table to change its sheet.")
        sections = tuple(section for section, _ in read if section.fields)
        renamed = {was: key for _, own in read for was, key in own.items()}
        if names := new_names((field for section in sections for field in section.fields), renamed):
            sections = tuple(
                replace(section, fields=tuple(field_with_names(field, names) for field in section.fields))
                for section in sections
            )
        design = Design(kind, title, self.base.currentData(), self.plural.text().strip(), sections)
        return designs.check_for(self.campaign, design), renamed

    def review(self) -> None:
        for editor in self.editors:
            editor.display()
        self.options.display()
        built_in = not str(self.base.currentData()).startswith(BARE)
        opening = (
            "Your sections follow the built-in ones." if built_in else "Add sections, and fields to them."
        )
        self._about.setText(f"{opening} A field that you remove keeps its values, as a GM-only extra.")
        tab_in_reading_order(self._layout)
        self.attempt(self._describe)

    def _describe(self) -> None:
        design, renamed = self._planned("Unnamed")
        self.preview.show_design(design)
        had = self.campaign.sheet_for(self._kind).fields if self._kind else {}
        unseen = {renamed.get(key, key) for key in self._unseen}
        built = build("", design).fields
        holding = [field for field in built.values() if field.key in unseen]
        ticked = [f.title for f in holding if f.gm_only and f.key in self._unseen and f.key not in had]
        opened = [f.title for f in holding if not f.gm_only]
        warning = ""
        if ticked:
            names = listed(ticked, 4)
            warning += f"GM only is ticked for {names}: players have not seen what your records hold there. "
        if inheriting := [f.title for f in design.fields if built[f.key].gm_only and not f.gm_only]:
            warning += (
                f"Players will not see {listed(inheriting, 4)}: what is calculated from a secret is one. "
            )
        if opened:
            warning += f"Players will now see {listed(opened, 4)} on shared records."
        self.secrecy.set_text_or_hide(warning)
        designs.check_formulas(design)

    def perform(self) -> None:
        design, renamed = self._planned()
        designs.save(self.campaign, design, renamed)
        if self._kind is None:
            self.bridge.go(f"shelf:{design.kind}")
