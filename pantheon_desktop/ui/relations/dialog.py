"""Adding or changing a relation."""

from PySide6.QtWidgets import QCheckBox, QWidget

from pantheon_desktop.campaign import relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.model.errors import UserError
from pantheon_desktop.model.records import is_id
from pantheon_desktop.model.relations import TYPES, Relation, read_type
from pantheon_desktop.model.sheets import Field
from pantheon_desktop.ui.kit.dialog import Dialog, labelled
from pantheon_desktop.ui.kit.key_guards import deliberate
from pantheon_desktop.ui.kit.layouts import put, row
from pantheon_desktop.ui.kit.widgets import Card, Label, LineEdit
from pantheon_desktop.ui.sheet.choice_edits import ChoiceEdit, RecordEdit


def _type_choices(campaign: Campaign) -> tuple[str, ...]:
    """Return the wordings to offer: the GM's own types, and each built-in one from either end."""
    built_in = []
    for known in TYPES.values():
        built_in.append(known.forward)
        if not known.mutual:
            built_in.append(known.backward)
    return (*relations.own_types(campaign), *built_in)


class RelationDialog(Dialog):
    """Adds or changes a relation of the record `end`, and shows how it reads from both sides."""

    def __init__(
        self, parent: QWidget, campaign: Campaign, end: str, old: Relation | None = None, far: str = ""
    ) -> None:
        if (
            old
            and not old.mutual
            and read_type(old.words(old.source == end))[0].name != read_type(old.type)[0].name
        ):
            end = old.source  # The GM's own types are written from where they start.
        self._campaign, self._end, self._old = campaign, end, old
        self._name = campaign.name_of(end)
        super().__init__(parent, f"A relation of {self._name}", "Save" if old else "Add", 520)
        self.type = ChoiceEdit(
            campaign,
            Field(
                "relation", "choice", hint="Ally of, child of, or your own", choices=_type_choices(campaign)
            ),
        )
        self.far = RecordEdit(campaign, "With")
        self.mutual = QCheckBox("Mutual: it is the same both ways")
        self.note = LineEdit("Note", "How it came about")
        self.secret = deliberate(QCheckBox("Secret, even when both records are shared"))
        self.secret.setChecked(old.secret if old else True)
        self.reading, card = Label(wrap=True), Card("bar", "")
        put(card.body, self.reading)
        self.add(
            row(
                labelled("Relation", self.type),
                labelled("With", self.far),
                spacing=10,
            ),
            card,
            labelled("Note", self.note),
            self.mutual,
            self.secret,
        )
        self.type.textChanged.connect(self._follow_type)
        self.far.textChanged.connect(self._explain)
        self.mutual.toggled.connect(self._explain)
        self.far.show_record(old.far_end(end) if old else far)
        if old:
            known = read_type(old.type)[0]
            self.type.setText(old.words(old.source == end) if known in TYPES.values() else known.name)
            self.mutual.setChecked(old.mutual)
            self.note.setText(old.note)
        self._explain()

    def _follow_type(self) -> None:
        known, backwards = read_type(self.type.text())
        if known in TYPES.values():
            self.mutual.setChecked(bool(self.type.text()) and known.mutual and not backwards)
        elif not self._old:
            self.mutual.setChecked(False)
        self._explain()

    def _explain(self) -> None:
        if not self.type.text().strip():
            self.reading.setText(
                "Choose a type, or write your own.\nTo word both ends, write “Teaches / Pupil of”."
            )
            return
        relation, far = Relation("", "", self.type.text(), self.mutual.isChecked()), self.far.text() or "…"
        self.reading.setText(
            f"{self._name}: {relation.describe(far)}\n{far}: {relation.describe(self._name, False)}"
        )

    def perform(self) -> None:
        if not self.type.text().strip():
            raise UserError("Say what the relation is, such as “Ally of”.")
        if not is_id(far := self.far.record_id()):
            raise UserError("Choose the record at the other end.")
        details = self.type.text(), self.mutual.isChecked(), self.note.text(), self.secret.isChecked()
        with self._campaign.edit(f"Relate {self._name} and {self._campaign.name_of(far)}") as edit:
            if self._old:
                relations.change(edit, self._old, self._end, far, *details)
            else:
                relations.add(edit, self._end, far, *details)
