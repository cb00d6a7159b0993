"""Where the tests find their files."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
# A campaign in each file format, saved by the code that wrote that format.
FORMATS = ROOT / "tests" / "store" / "formats"
SPREADSHEETS = ROOT / "tests" / "exchange" / "spreadsheet"
# Other people's files stay outside the repository. A test that reads them skips when they are absent.
SAMPLES = ROOT.parent / "shared" / "samples"
