"""Time typing with spelling on, typing in a table, and a paste, from input to paint."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest

from benchmarks.campaigns import HUB, Writer
from benchmarks.window_probe import Probe, application
from pantheon_desktop.campaign import records

KEYS, PASTES = "the quik brown fox and a lazzy dog " * 2, 5
TYPING, IN_TABLE = "A keystroke in a 20,000-word note, with spelling", "A keystroke in a table of 100 rows"
PASTE = "Paste 5,000 words of HTML"
TARGETS = {TYPING: (1 / 30, 1 / 30), IN_TABLE: (1 / 30, 1 / 30), PASTE: (1, 1)}
_STYLE = "font-size:11pt;font-family:Arial;color:#000000;background-color:transparent;white-space:pre-wrap"


def _span(words, weight=400):
    return f'<span style="{_STYLE};font-weight:{weight}">{" ".join(words)}</span>'


def _html(words):
    """Return the words as Google Docs would copy them: of each 250, a heading, paragraphs, a list and a table."""
    parts = []
    for start in range(0, len(words), 250):
        own = words[start : start + 250]
        parts.append(f"<h2>{_span(own[:4])}</h2>")
        parts += [
            f"<p>{_span(own[at : at + 5], 700)} {_span(own[at + 5 : at + 60])}</p>" for at in (4, 64, 124)
        ]
        parts += [
            "<ul>",
            *(f"<li><p>{_span(own[at : at + 8])}</p></li>" for at in range(184, 232, 8)),
            "</ul>",
        ]
        rows = (
            "".join(f"<td>{_span(own[at : at + 2])}</td>" for at in (row, row + 2, row + 4))
            for row in (232, 238, 244)
        )
        parts += ["<table>", *(f"<tr>{row}</tr>" for row in rows), "</table>"]
    return f'<b style="font-weight:normal">{"".join(parts)}</b>'


def _type_in(probe, row, text, after):
    with probe.campaign.edit("Add a note") as edit:
        records.create(edit, "note", row, body=text)
    body = probe.open(row).body
    body.setFocus()
    body.setTextCursor(body.document().find(after, 0, QTextDocument.FindFlag.FindCaseSensitively))
    while not (body.spelling and body.spelling.lexicon):
        QTest.qWait(20)
    QTest.keyClick(body, "x")
    for key in KEYS:
        probe.time(row, QTest.keyClick, body, key)
    probe.bridge.flush()


def measure(path, seed):
    application()
    probe = Probe(path, seed)
    probe.window.activateWindow()  # Spelling needs the focus, which Xvfb alone gives to no one.
    assert QTest.qWaitForWindowActive(probe.window)
    writer = Writer(probe.random)

    def words(count):
        return [word for word in writer.text(2 * count, [HUB]).split() if word.isalpha()][:count]

    _type_in(probe, TYPING, f"{writer.text(10_000, [HUB])} HERE\n\n{writer.text(10_000, [HUB])}", "HERE")
    rows = [f"| {at} | {' '.join(words(20))} | {'HERE' if at == 50 else 'there'} |" for at in range(100)]
    _type_in(probe, IN_TABLE, "\n".join(["| Roll | Tale | Place |", "|---|---|---|", *rows]), "HERE")
    for at in range(PASTES):
        with probe.campaign.edit("Add a note") as edit:
            records.create(edit, "note", f"A paste {at}")
        body, data, pasted = probe.open(f"A paste {at}").body, QMimeData(), words(5000)
        body.setFocus()
        data.setText(" ".join(pasted))
        data.setHtml(_html(pasted))
        probe.time(PASTE, body.insertFromMimeData, data)
    probe.window.close()
    return probe.times
