"""The players' wiki: plain pages that open from a folder, with a search that needs no server."""

from collections.abc import Iterable
from html import escape

from pantheon_desktop.audience.player_world import PlayerWorld
from pantheon_desktop.exchange.wiki import pages
from pantheon_desktop.exchange.wiki.fonts import font_files
from pantheon_desktop.exchange.wiki.prose import tag
from pantheon_desktop.exchange.wiki.search_index import search_files
from pantheon_desktop.exchange.wiki.shelves import shelf_pages
from pantheon_desktop.exchange.wiki.site_map import SiteMap
from pantheon_desktop.model.progress import Progress, ignore_progress
from pantheon_desktop.resource_files import resource
from pantheon_desktop.rules.rulebook import Rulebook

FRONT = "index.html"
_PAGE = """<!doctype html>
<html lang="en" data-root="{root}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}assets/wiki.css">
<script src="{root}assets/search.js" defer></script>
<script src="{root}assets/wiki.js" defer></script>
<script src="{root}assets/map.js" defer></script>
</head>
<body>
<header class="bar"><a class="home" href="{root}index.html">{campaign}</a>
<form role="search" hidden><input type="search" placeholder="Search" aria-label="Search" autocomplete="off"
autocapitalize="off" spellcheck="false"></form>
</header>
<nav aria-label="Contents">{shelves}</nav>
<main>{content}</main>
<section id="found" hidden><p class="label" role="status"></p><button hidden>Try again</button><ol></ol></section>
</body>
</html>
"""


def _page(site_map: SiteMap, title: str, shelf: str, content: str) -> bytes:
    shelves = "".join(
        tag(
            "a",
            escape(site_map.shelf_title(key)) + tag("small", f"{len(records):,}"),
            href=site_map.root + site_map.shelf_path(key),
            aria_current="true" if key == shelf else "",
        )
        for key, records in site_map.shelves.items()
    )
    campaign = escape(site_map.world.title)
    whole_title = f"{escape(title)} · {campaign}" if title else campaign
    page = _PAGE.format(
        root=site_map.root, title=whole_title, campaign=campaign, shelves=shelves, content=content
    )
    return page.encode(errors="replace")


def _assets(pages: Iterable[bytes]) -> dict[str, bytes]:
    rules, files = font_files({letter for page in pages for letter in set(page.decode())})
    for name in ("wiki.js", "search.js", "map.js"):
        files[f"assets/{name}"] = resource("wiki", name).read_bytes()
    return files | {"assets/wiki.css": rules.encode() + resource("wiki", "wiki.css").read_bytes()}


def build(world: PlayerWorld, progress: Progress = ignore_progress) -> dict[str, bytes]:
    """Return each file by its path in the folder, with "/" between the parts."""
    site_map, records = SiteMap(world), world.records()
    rules = Rulebook(world.settings.house_rules)
    files = {}
    for done, record in enumerate(records, 1):
        files[site_map.path(record.id)] = _page(
            site_map, record.title, record.shelf, pages.record_page(site_map, record, rules)
        )
        progress(done, len(records))
    for shelf in site_map.shelves:
        for path, title, content in shelf_pages(site_map, shelf):
            files[path] = _page(site_map, title, shelf, content)
    site_map.root = ""
    files[FRONT] = _page(site_map, "", "", pages.front_page(site_map))
    return files | search_files(site_map) | site_map.pictures | _assets(files.values())
