"""The wiki of a campaign that is large, written from a template, and read on a phone."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from pantheon_desktop.campaign import records, relations
from pantheon_desktop.campaign.campaign import Campaign
from pantheon_desktop.campaign.play import game_sessions
from pantheon_desktop.campaign.world.samples import create_sample
from pantheon_desktop.exchange.exports import export
from pantheon_desktop.exchange.formats import ExportRequest
from pantheon_desktop.exchange.wiki.shelves import MOST_LISTED
from pantheon_desktop.exchange.wiki.site import build
from pantheon_desktop.exchange.wiki.texts import page_text
from pantheon_desktop.markup.boilerplate import Boilerplate
from pantheon_desktop.model.records import UNCLAIMED
from tests.audience.world import known
from tests.d20 import add_ranger, use_d20_sheets
from tests.exchange.wiki.browser import open_browser
from tests.helpers import add

PHONE, DESK = 390, 1280
PROMPT = "Say what a traveller first sees here."
TEMPLATE = f"## Sights\n{PROMPT}\n\n## Neighbours\n%%live-list tag:nowhere %%"
FILLER = "The road goes on by the mouth of a river, through wet fields.\n\n" * 60


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("long")
    with create_sample(made / "Boar.pantheon", "ionian-boar") as campaign:
        new = partial(add, campaign, shared=True)
        with campaign.edit("Villages") as edit:
            for number in range(150):
                village = records.create(
                    edit, "place", f"{'ABC'[number % 3]}ton {number}", {"type": "Village"}
                )
                records.update(edit, village.id, body=TEMPLATE, shared=True)
        lord = new("deity", "Asmodeus", "A **lord** of _contracts_.\n\n## Rites\n> [!secret]\n> None.")
        for name in ("Xar'Kairos", "Phoenix Hall", "The Old Tavern"):
            other = new("place", name, "It is far from here, and from [[Asmodeus]].")
            with campaign.edit("Relate") as edit:
                relations.add(edit, lord.id, other.id, "Rival", secret=False)
        new("note", "A long road", f"{FILLER}A phoenix nests on the milestone.\n\n{FILLER}")
        for nation in ("Varenne", "Skarrog"):
            new("place", "Market Square", nation=new("nation", nation).id)
        for number, name in ((3, "Ashes"), (10, "Bells"), (2, "Wolves")):
            last = new("session", name, f"They met {name}.", number=number, date=f"2026-05-{number:02}")
        game_sessions.start(campaign, last.id, [])
        with campaign.edit("Log") as edit:
            edit.log("note", "They set out.", public="They set out.")
        new("event", "Rent", date="5 Boedromion 412", repeats="Every month")
        weapons = [{"name": "Long spear", "lead": "Coordination", "skill": "Polearms", "damage": 4}]
        with campaign.edit("Share") as edit:
            hero = records.create(edit, "character", "Brea", {"weapons": weapons}, sheet="pantheon-character")
            records.update(edit, hero.id, shared=True)
        export(campaign, ExportRequest("html", made / "wiki"))
    return made / "wiki"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with open_browser(tmp_path_factory.mktemp("profile")) as made:
        yield made


@pytest.fixture
def server(folder, browser):
    """Serves the wiki on this computer. It counts the bytes, refuses what is `broken`, and holds back the texts."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if "texts-" in self.path:
                made.texts_may_go.wait(30)
            if self.path in made.broken:
                return self.send_error(503)
            made.sent += (folder / self.path[1:]).stat().st_size
            return super().do_GET()

        def log_message(self, *_):
            pass

    made = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
    made.sent, made.broken, made.texts_may_go = 0, set(), threading.Event()
    made.front = f"http://127.0.0.1:{made.server_port}/index.html"
    threading.Thread(target=made.serve_forever, args=[0.02]).start()
    browser.set_line()
    yield made
    made.texts_may_go.set()
    browser.set_line(offline=True)
    made.shutdown()
    made.server_close()


def main_of(folder, name):
    return (folder / f"pages/{name}.html").read_text("utf-8").partition("<main>")[2].partition("</main>")[0]


def test_no_page_has_a_templates_words_or_an_empty_heading(folder):
    assert not [path for path in folder.rglob("*.*") if PROMPT.encode() in path.read_bytes()]
    assert "nothing to read" in main_of(folder, "place-aton-0")
    assert "Rites" not in main_of(folder, "deity-asmodeus")
    assert "A lord of contracts." in main_of(folder, "all_deity")


def test_a_stack_of_headings_over_links_is_one_heading_and_no_summary():
    text = page_text("## Notes\n### Campaign notes\n#### Linked campaign notes\n- [[Aton]]", Boilerplate())
    assert [(block.level, block.spans[0].text) for block in text.blocks] == [
        (2, "Linked campaign notes"),
        (0, "Aton"),
    ]
    assert text.summary == ""


def test_hidden_records_do_not_decide_what_is_a_template(campaign):
    add(campaign, "place", "Aton", f"{TEMPLATE}\n\n## Notes", shared=True)
    before = build(known(campaign))
    for number in range(8):
        add(campaign, "place", f"Hidden {number}", f"{TEMPLATE}\n\n## Notes")
    assert build(known(campaign)) == before
    assert PROMPT.encode() in before["pages/place-aton.html"]


def test_a_long_shelf_is_an_index_that_reaches_every_page(folder):
    lists = re.findall(r"pages/(all_place_name[^.]+)", main_of(folder, "all_place"))
    found = [set(re.findall(r"pages/(place-[^.]+)", main_of(folder, name))) for name in lists]
    assert max(map(len, found)) <= MOST_LISTED
    assert set().union(*found) == {path.stem for path in folder.glob("pages/place-*")}


def test_game_sessions_are_as_played_and_on_the_timeline(folder):
    assert re.findall("They met (\\w+)", main_of(folder, "all_session")) == ["Wolves", "Ashes", "Bells"]
    page = main_of(folder, "session-ashes")
    assert "Game session 3 · played 3 May 2026" in page
    assert re.search("Previous</small><b>Wolves.*Next →</small><b>Bells", page)
    assert re.search("Wolves.*Today, .*At the table.*Ashes.*Bells", main_of(folder, "all_event"))


def test_an_event_that_repeats_tells_its_rule(folder):
    assert "Every month, on day 5" in main_of(folder, "event-rent")
    assert "<dt>Date" not in main_of(folder, "event-the-glowing-squid")


def test_relations_of_one_type_are_together(folder):
    page = main_of(folder, "deity-asmodeus")
    assert page.count('class="tone') == 1 and "Phoenix Hall" in page and "The Old Tavern" in page


def test_a_fighter_with_actions_has_a_stat_block_and_one_never_set_has_no_figures(campaign, tmp_path):
    add(campaign, "character", "Nobody", shared=True)
    assert b"nothing to read" in build(known(campaign))["pages/character-nobody.html"]
    with Campaign.create(tmp_path / "D20.pantheon", "freeform") as d20:
        ranger = add_ranger(use_d20_sheets(d20))
        [page] = (page for page in build(known(d20)).values() if f">{ranger.name}</h1>".encode() in page)
    assert re.search("statblock.*<dt>DEX</dt><dd> 17.*Longbow", page.decode())


def test_a_dummy_value_is_on_no_page(campaign):
    add(campaign, "character", "Ion", "Tall.", player=UNCLAIMED)
    add(campaign, "character", "Kore", "Short.", player="Marguerite")
    pages = build(known(campaign))
    assert b"Marguerite" in pages["pages/character-kore.html"]
    assert UNCLAIMED.encode() not in pages["pages/character-ion.html"]


def test_search_forgives_and_ranks(browser, folder):
    browser.open(folder / "index.html", PHONE)
    for typed, first in (
        ("Asmodius", "Asmodeus"),
        ("xarkairos", "Xar'Kairos"),
        ("kairos", "Xar'Kairos"),
        ("taverns", "The Old Tavern"),
        ("contract", "Asmodeus"),
        ("rent mouth", "Rent"),
    ):
        assert browser.search(typed)[0] == first
    assert browser.search("pheonix") == ["Phoenix Hall", "Asmodeus", "A long road"]
    assert browser.search("market square")[:2] == ["Market Square"] * 2
    labels = browser.value("[...document.querySelectorAll('#found a .label')].map(it => it.textContent)")
    assert sorted(labels[:2]) == ["Place · Skarrog", "Place · Varenne"]
    assert browser.search("market square skarrog") == ["Market Square"]


def test_a_result_opens_at_the_match(browser, folder):
    browser.open(folder / "index.html", PHONE)
    browser.search("milestones")
    browser.click("#found a[href*=long-road]")
    browser.wait_for_page("note-a-long-road.html")
    assert browser.value("document.querySelector('main mark').textContent") == "milestone"
    assert 0 < browser.value("document.querySelector('main mark').getBoundingClientRect().top") < 800


def test_back_keeps_the_results_and_the_readers_place(browser, folder):
    browser.open(folder / "pages/note-a-long-road.html", PHONE)
    browser.value("scrollTo(0, 1500)")
    results = browser.search("village")
    browser.value("document.querySelector('#found li:nth-child(40) a').scrollIntoView({block: 'center'})")
    place = browser.value("scrollY")
    browser.click("#found li:nth-child(40) a")
    browser.wait("location.pathname.includes('/place-') && document.readyState == 'complete'")
    browser.value("history.back()")
    browser.wait(
        f"document.querySelectorAll('#found li').length == {len(results)} && Math.abs(scrollY - {place}) < 5"
    )
    assert place > 1500 and browser.value("document.querySelector('input').value") == "village"
    browser.value("history.back()")
    browser.wait("!document.querySelector('main').hidden && scrollY == 1500")


def test_the_first_page_is_light_and_names_come_before_the_texts(browser, server):
    browser.open(server.front, PHONE, 4000)
    assert 50_000 < server.sent <= 200_000
    browser.type("Asmodius")
    assert browser.wait("document.querySelector('#found b')?.textContent") == "Asmodeus"
    assert "Still searching" in browser.value("document.querySelector('#found p').textContent")


def test_a_search_that_could_not_load_says_so_and_tries_again(browser, server):
    server.broken.add("/assets/names.js")
    server.texts_may_go.set()
    browser.open(server.front, PHONE)
    assert browser.search("phoenix") == []
    assert "could not be loaded" in browser.value("document.querySelector('#found p').textContent")
    server.broken.clear()
    browser.click("#found button")
    browser.wait("document.querySelectorAll('#found b').length == 3")


def test_weapons_fit_a_phone(browser, folder):
    browser.open(folder / "pages/character-brea.html", PHONE)
    assert browser.value(
        "[...document.querySelectorAll('.wide')].map(it => it.scrollWidth - it.clientWidth)"
    ) == [0]
    assert "Polearms" in browser.value("document.querySelector('.wide').innerText")


def test_nothing_covers_a_pin_and_a_mouse_drags_the_map(browser, folder):
    browser.open(folder / "pages/map-plan-of-selinus.html", PHONE)
    uncovered = """[...document.querySelectorAll('.dot')].map(dot => { const box = dot.getBoundingClientRect();
        return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) == dot })"""
    assert set(browser.value(uncovered)) == {True}
    browser.open(folder / "pages/map-plan-of-selinus.html", DESK)
    browser.click("[aria-label='Zoom in']")
    left = "document.querySelector('.view').scrollLeft"
    before = browser.value(left)
    browser.drag({"x": 700, "y": 300}, {"x": 650, "y": 300}, {"x": 600, "y": 300})
    assert browser.value(left) == pytest.approx(before + 100, abs=1)


def test_on_the_map_marks_the_pin(browser, folder):
    browser.open(folder / "pages/place-temple-of-selene.html", PHONE)
    browser.click("a[href*=plan-of-selinus]")
    browser.wait_for_page("map-plan-of-selinus.html")
    under_mark = """(() => { const shown = [...document.querySelectorAll('.marks g')]
            .filter(it => getComputedStyle(it).visibility == 'visible');
        const box = shown[0].getBoundingClientRect();
        return shown.length == 1 && document.elementFromPoint(box.x + box.width / 2, box.y).href })()"""
    assert browser.wait(under_mark).endswith("place-temple-of-selene.html")
    covered = """(() => { const name = document.querySelector('.pin .name').getBoundingClientRect();
        return [...document.querySelectorAll('.dot')].map(it => it.getBoundingClientRect()).filter(dot =>
            dot.right > name.left && dot.left < name.right && dot.bottom > name.top && dot.top < name.bottom) })()"""
    assert browser.value(covered) == []
