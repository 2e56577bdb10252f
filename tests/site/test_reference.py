"""Names can be found in the built site, whichever tool builds it."""

import re
from enum import Enum
from html import unescape
from importlib import import_module
from types import ModuleType

import attrs
import pytest

import slapkit
from tests.apps.browser.page import phone
from tests.compatibility.test_api import PUBLIC

pytestmark = [pytest.mark.browser, pytest.mark.extras]


def articles(folder):
    return {
        path.relative_to(folder): re.search(r"(?s)<article.*</article>", path.read_text("utf-8"))[0]
        for path in folder.rglob("index.html")
    }


def search(page, query):
    """Type a query over the last one."""
    page.get_by_role("textbox", name="Search").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(query)
    page.keyboard.press("End")  # The search starts when a key comes up.


def top_link(page):
    return page.locator(".md-search-result__link").first


def test_a_search_for_any_public_name_shows_its_entry_first(page):
    from playwright.sync_api import expect

    paths = [path for path in PUBLIC if "limits" not in path.split(".")]
    paths += [f"slapkit.rl.{name}" for name in import_module("slapkit.rl").__all__]
    members = ["Game.slap", "Game.view", "Game.over", "Rules.evolve", "Rules.lead", "Reason.LATE"]
    page.goto("")
    box = page.get_by_role("textbox", name="Search")
    title = top_link(page).locator("h1").filter(visible=True)
    box.click()
    for name in sorted({path.rpartition(".")[2] for path in paths}) + members:
        box.fill(name)
        # In small letters, the name of a main class finds that class first.
        first = (
            name.title()
            if name.title() in slapkit.__all__ and name not in slapkit.__all__
            else name
        )
        expect(title).to_have_text(re.compile(rf"^slapkit\.(\w+\.)*{first}$"), timeout=60_000)


@pytest.mark.firefox
def test_enter_goes_to_the_entry_and_a_shared_name_lists_each_owner(page):
    page.goto("tutorial/")
    search(page, "cards")
    page.locator(".md-search-result__meta", has_text="matching documents").wait_for()
    titles = page.locator(".md-search-result__link h1").all_inner_texts()
    assert titles[:3] == ["slapkit.cards", "slapkit.Cards", "slapkit.testing.cards"]
    page.keyboard.press("Enter")
    page.wait_for_url("**/#slapkit.cards")


def test_a_search_for_a_game_a_kind_or_a_limit_shows_its_page_first(page):
    from playwright.sync_api import expect

    games = [make().name for make in slapkit.presets.ALL.values()]
    wanted = {name: "games/#" + name.lower().replace(" ", "-") for name in games}
    wanted |= {"pile_won": "reference/events/", "sum_to_ten": "reference/api/patterns/"}
    wanted |= {"game": "game/#slapkit.Game", "game.slap": "game/#slapkit.Game.slap"}
    wanted |= {"rules": "rules/#slapkit.Rules", "playground": "playground/"}
    wanted |= dict.fromkeys(slapkit.limits.__all__, "reference/limits/")
    page.goto("")
    for query, address in wanted.items():
        search(page, "qqq")  # So that the results of the last query cannot pass for this one's.
        expect(top_link(page)).to_have_count(0, timeout=60_000)
        search(page, query)
        expect(top_link(page), query).to_have_attribute(
            "href", re.compile(f"/{address}$"), timeout=60_000
        )


def test_the_playgrounds_hidden_text_cannot_be_found(site_folder):
    index = (site_folder / "search/search_index.json").read_text("utf-8")
    assert "Host your game" in index
    assert "Download house.toml" not in index
    assert "Try again" not in index


@pytest.mark.parametrize("query", ["Game.rewind", "rewind"], ids=["exact", "by the theme"])
def test_on_a_phone_a_hit_on_the_open_page_jumps_to_it(query, browser, site):
    from playwright.sync_api import expect

    with browser.new_context(base_url=site, **phone(375, 667)) as context:
        page = context.new_page()
        page.goto("reference/api/game/")
        page.locator(".md-header__button[for=__search]").tap()
        page.get_by_role("textbox", name="Search").press_sequentially(query)
        page.locator("a[href$='#slapkit.Game.rewind'].md-search-result__link").first.tap(
            timeout=60_000
        )
        page.wait_for_timeout(1000)  # The theme scrolls back after its search has closed.
        expect(page.locator("[id='slapkit.Game.rewind']")).to_be_in_viewport()
        expect(page.locator("#__search")).not_to_be_checked()


def test_every_name_field_and_enum_member_has_an_anchor(site_folder):
    anchors = set(re.findall(r'id="(slapkit\.[\w.]+)"', "".join(articles(site_folder).values())))
    missing = []
    for path, value in PUBLIC.items():
        if isinstance(value, ModuleType) or path.startswith("slapkit.limits."):
            continue
        entries = [other for other in anchors & PUBLIC.keys() if PUBLIC[other] is value]
        assert entries, path
        if isinstance(value, type) and issubclass(value, Enum):
            missing += {f"{entries[0]}.{name}" for name in value.__members__} - anchors
        elif value in (slapkit.Game, slapkit.Rules, slapkit.State, slapkit.View):
            fields = [field.name for field in attrs.fields(value) if field.name[0] != "_"]
            missing += {f"{entries[0]}.{name}" for name in fields} - anchors
    assert missing == []


def test_every_enum_member_shows_its_stored_value_and_no_keywords_are_hidden(site_folder):
    html = "".join(articles(site_folder).values())
    text = " ".join(unescape(re.sub("<.*?>", "", html)).split())
    enums = [each for each in PUBLIC.values() if isinstance(each, type) and issubclass(each, Enum)]
    shown = [f'{cls.__name__}.{each.name} = "{each.value}"' for cls in enums for each in cls]
    assert [line for line in shown if line not in text] == []
    assert "Unpack[" not in text
    assert "evolve(*, name=..., pattern=..., " in text


def test_methods_and_properties_are_in_the_contents_and_events_have_links(page):
    page.goto("reference/api/game/")
    for name in ("deal", "slappers"):
        page.locator(".md-sidebar--secondary").get_by_role("link", name=name, exact=True).click()
        page.wait_for_url(f"**/#slapkit.Game.{name}")
    page.goto("reference/events/")
    page.locator("article").get_by_role("link", name="Played", exact=True).first.click()
    page.wait_for_url("**/#slapkit.events.Played")
    page.locator("[id='slapkit.events.Played.source']").get_by_role("link", name="Source").click()
    page.wait_for_url("**/actions/#slapkit.Source")


def test_zensical_builds_the_same_site(site_folder, zensical_folder):
    def contents(folder):
        parts = r'<h\d[^>]* id="[^"]+"|<figure|<img|<pre|<a class="autorefs'
        found = {path: re.findall(parts, html) for path, html in articles(folder).items()}
        return {path: [part.split()[-1] for part in found[path]] for path in found}

    def files(folder):
        found = {path.relative_to(folder) for path in folder.glob("*/**/*.*")}
        return {path for path in found if path.parts[0] not in ("assets", "search")}

    assert contents(zensical_folder) == contents(site_folder)
    assert files(zensical_folder) == files(site_folder)
    assert (site_folder / "games/gallery/index.html").read_text("utf-8").count("<figure><svg") > 30


def test_the_first_api_page_begins_with_the_main_names_and_links_to_each_name_once(page):
    page.goto("reference/api/")
    linked = page.locator("article a code").all_inner_texts()
    assert sorted(linked) == sorted({*slapkit.__all__, "rl", "testing", "apps.browser"})
    assert page.locator("article table tbody tr").count() == 12
