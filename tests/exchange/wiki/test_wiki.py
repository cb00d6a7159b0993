import posixpath
import re
from html.parser import HTMLParser

import pytest

from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.exchange.wiki.prose import HtmlProse
from pantheon_desktop.exchange.wiki.site import build
from tests.audience.world import furnish, known
from tests.exchange.wiki.browser import open_browser
from tests.helpers import add

ATTACK = "<script>document.title='run'</script><img src=x onerror=\"document.title='run'\">"
PHONE, DESK = 360, 1280


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    with create_sample(tmp_path_factory.mktemp("wiki") / "Boar.pantheon", "ionian-boar") as campaign:
        furnish(campaign)
        wide = "|".join(["Column"] * 12) + "\n" + "|".join(["---"] * 12) + "\n" + "|".join(["cell"] * 12)
        for name in ("Ζεύς", "Æsir", "月の神", "CON", "Ion/Port", "Arges", "Arges", ""):
            add(campaign, "note", name, f"{'w' * 80} storm-god\n\n{wide}", shared=True)
        body = f"{ATTACK} [a](javascript:alert(1)) ![b](http://localhost/b.png)"
        add(
            campaign,
            "deity",
            f"Loki {ATTACK}",
            body,
            shared=True,
            pantheon=ATTACK,
            pleasing=[{"name": ATTACK}],
        )
        return build(known(campaign))


@pytest.fixture(scope="module")
def folder(files, tmp_path_factory):
    made = tmp_path_factory.mktemp("Players’ wiki #1")
    for name, data in files.items():
        (made / name).parent.mkdir(exist_ok=True)
        (made / name).write_bytes(data)
    return made


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with open_browser(tmp_path_factory.mktemp("profile")) as made:
        yield made
    assert {
        request["request"]["url"].partition(":")[0] for request in made.seen("Network.requestWillBeSent")
    } <= {
        "file",
        "data",
    }


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.addresses, self.open = [], []
        self.feed(data.decode())

    def handle_starttag(self, tag, attributes):
        self.addresses += [value for key, value in attributes if key in ("href", "src")]
        self.open += [tag] * (tag not in ("meta", "link", "img", "input", "br", "hr"))

    def handle_endtag(self, tag):
        assert self.open.pop() == tag


def test_every_address_leads_to_a_file_in_the_folder_and_every_file_is_used(files):
    reached = set()
    for name in (name for name in files if name.endswith(".html")):
        page = Page(files[name])
        assert page.open == []
        local = (
            address.partition("#")[0] for address in page.addresses if not address.startswith(("#", "data:"))
        )
        reached |= {posixpath.normpath(posixpath.join(posixpath.dirname(name), address)) for address in local}
    assert reached <= files.keys()
    assert all(name.startswith("assets/") for name in files.keys() - reached)
    assert all(re.fullmatch(r"[a-z0-9_/-]+\.[a-z]+", name) for name in files)


def test_lists_nest():
    html = HtmlProse(lambda link: "", lambda key: "").text("3. a\n   - b\n   - c\n4. d\n\n- e")
    assert re.sub("</?p[^>]*>", "", html) == (
        '<ol start="3"><li>a<ul><li>b</li><li>c</li></ul></li><li>d</li></ol><ul><li>e</li></ul>'
    )


def test_an_empty_wiki_says_so(campaign):
    assert b"Nothing has been shared" in build(known(campaign))["index.html"]


def test_a_page_and_its_card_show_no_slips_or_pasted_codes(campaign):
    text = "**Toll: **two pence at [The Weir]].\u200b:contentReference[oaicite:2]{index=2} " + "Mud, " * 40
    add(campaign, "place", "Ford", text, shared=True)
    made = build(known(campaign))
    assert "<b>Toll: </b>two pence at The Weir. Mud" in made["pages/place-ford.html"].decode()
    assert "Mud, Mud…</small>" in made["pages/all_place.html"].decode()


def test_the_timeline_is_in_the_calendars_order(files):
    page = files["pages/all_event.html"].decode()
    assert page.index("The founding of the port") < page.index("Nine go up") < page.index("Today, ")


def test_a_relation_reads_from_both_ends(files):
    for page, words in (
        ("character-melanthe", "Worships</span><ul><li><a"),
        ("deity-artemis", "Worshipped by</span><ul><li><a"),
    ):
        assert words in files[f"pages/{page}.html"].decode()


def test_searching_on_a_phone(browser, folder):
    browser.open(folder / "index.html", PHONE)
    for typed, first in (
        ("ζευς", "Ζεύς"),
        ("aesir", "Æsir"),
        ("月", "月の神"),
        ("hunter's LETTER", "The last hunter’s letter"),
    ):
        assert browser.search(typed)[0] == first
    assert len(browser.search("storm-god")) == 8
    assert browser.search("Moonpool") == browser.search("<zz>(*") == []
    assert browser.search("selinus")[0] == "Selinus"
    browser.click("#found a")
    browser.wait_for_page("place-selinus.html")
    assert browser.search("crossbar") == ["The last hunter’s letter"]


def test_a_maps_pins_stay_in_place_and_lead_to_their_pages(browser, folder):
    browser.open(folder / "pages/map-a-pilot-s-chart.html", PHONE)
    assert browser.wait("document.querySelector('.sheet img').naturalWidth") == 1200
    where = """(() => { const map = document.querySelector('.sheet img').getBoundingClientRect();
        const pin = document.querySelector('.pin').getBoundingClientRect();
        return [map.width, (pin.x - map.x) / map.width, (pin.y - map.y) / map.height] })()"""
    width, *spot = browser.value(where)
    browser.click("[aria-label='Zoom in']")
    assert spot == pytest.approx([0.26, 0.62], abs=0.005)
    assert browser.value(where) == pytest.approx([2 * width, *spot], rel=0.01)
    assert browser.value("document.querySelectorAll('.pin').length") == 4
    browser.click(".pin .dot")
    browser.wait_for_page("place-selinus.html")


def test_the_browser_can_read_every_font(browser, folder):
    browser.open(folder / "index.html", DESK)
    loaded = browser.value(
        "Promise.all([...document.fonts].map(font => font.load().then(() => font.status)))"
    )
    assert loaded == ["loaded"] * len([*folder.glob("assets/*.woff")]) and len(loaded) >= 4


@pytest.mark.parametrize("width", [PHONE, DESK])
def test_pages_fit_the_width_and_text_stays_text(browser, folder, width):
    patterns = (
        "index.html",
        "*/deity-loki*",
        "*/note-con.html",
        "*/character-melanthe.html",
        "*/all_event.html",
    )
    for pattern in patterns:
        browser.open(next(folder.glob(pattern)), width)
        assert browser.value("document.documentElement.scrollWidth") <= width, pattern
        assert browser.value("document.fonts.check('1em \"Garamond Wiki\"') && document.title != 'run'")
    assert browser.search("loki") == [f"Loki {ATTACK}"]
