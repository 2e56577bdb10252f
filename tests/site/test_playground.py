"""The playground in Chromium, with Pyodide's npm package standing in for its public address."""

import re
from contextlib import ExitStack

import pytest

import slapkit
from docs.playground import links
from slapkit import events, loads_rules, presets
from slapkit.effects import For, Pay, Reverse, Skip, Who, Win
from slapkit.patterns import AnyPair, Doubles, Joker, OnTop
from slapkit.penalties import Burn
from slapkit.triggers import OnPileWon, OnPlay
from tests.site.by_hand import choose, paste_into, press, type_into
from tests.site.serving import served
from tests.site.test_playground_python import ENDLESS, ERS, FILES, built_by
from tests.site.test_playground_watching import GAME, LOG, NEEDS_A_PLUGIN
from tests.support import pages
from tests.support.browsers import chromium_only, from_npm
from tests.support.helpers import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.extras]
downloads = chromium_only("Playwright is not told of a download in Firefox")

WORKER = (ROOT / "docs/playground/worker.js").read_text("utf-8")
PYODIDE, VERSION = re.search(r'"(https://\S+/v([\d.]+)/full/)"', WORKER).groups()
WIDE = {"viewport": {"width": 1400, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE = 180_000  # For a slow machine. Nothing here is timed.
MARKUP = "<img src=x>"
UNCOVERED = """control => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(control.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
}"""


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    """The address of Pyodide on loopback."""
    with served(from_npm(f"pyodide@{VERSION}", tmp_path_factory.mktemp("pyodide"))) as address:
        yield address


@pytest.fixture(scope="module")
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE)
    return expect


@pytest.fixture(scope="module")
def profile(browser, site, pyodide):
    """Return a function that opens a tab in a new profile. An error in a script fails."""

    def open_tab(stack, device=WIDE, missing=None):
        def stand_in(route):
            name = route.request.url.removeprefix(PYODIDE)
            address = pyodide + ("missing" if name == missing else name)
            route.fulfill(response=route.fetch(url=address, timeout=PATIENCE))

        permissions = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(base_url=site, permissions=permissions, **device)
        stack.enter_context(context).set_default_timeout(PATIENCE)
        context.route(f"{PYODIDE}*", stand_in)
        stack.callback(context.unroute_all, behavior="ignoreErrors")
        return context.new_page()

    return open_tab


@pytest.fixture
def new_tab(profile):
    with ExitStack() as stack:

        def new_tab(*arguments, **keywords):
            tabs.append(profile(stack, *arguments, **keywords))
            return tabs[-1]

        tabs = []
        yield new_tab
        assert [tab.page_errors() for tab in tabs] == [[]] * len(tabs)


@pytest.fixture(scope="module")
def loaded(profile):
    """One playground for most of the tests, as Python is slow to start."""
    with ExitStack() as stack:
        page = profile(stack)
        page.goto("playground/")
        yield page


@pytest.fixture
def playground(loaded, expect):
    show(loaded, "Rules")
    choose(loaded.get_by_label("Start from"), "Egyptian Rat Screw")
    expect(loaded.locator("#about")).to_contain_text("Egyptian Rat Screw")
    settle(loaded)
    expect(loaded.locator('[data-path="name"] input')).to_be_enabled()
    yield loaded
    assert loaded.page_errors() == []


def settle(page):
    """Wait until the last edit has been read. That redraws the form, and may move the buttons."""
    page.locator('#verdict[aria-busy="false"]').wait_for(state="attached")


def show(page, tab):
    settle(page)
    press(page.get_by_role("tab", name=tab))


def field(page, path):
    """Find a field of the form, and open its section."""
    settle(page)
    found = page.locator(f'[data-path="{path}"]')
    found.wait_for(state="attached")
    if (closed := page.locator("details:not([open])", has=found)).count():
        press(closed.locator("summary"))
    return found


def downloaded(page, button, folder):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def play_to_the_end(page):
    page.get_by_role("button", name="Deal the cards").click()
    your_turn, end = "#table .controls:not([hidden]) .play.ready", "#table .summary:not([hidden])"
    while True:
        page.locator(f"{your_turn}, {end}").wait_for(state="attached")
        if page.locator(end).count():
            return
        page.keyboard.press("f")
        page.wait_for_timeout(200)


@downloads
def test_a_game_is_invented_played_downloaded_and_hosted(new_tab, tmp_path):
    page = new_tab()
    page.goto("")
    page.get_by_role("link", name="Invent a game in the playground").click()
    type_into(page.get_by_label("Name", exact=True), "One pile")
    choose(page.get_by_label("Add a trigger"), "When a card lands")
    type_into(page.get_by_label("Shape"), "*")
    choose(page.get_by_label("Add a trigger"), "When a pile is taken")
    choose(field(page, "triggers.1").get_by_label("Effect", exact=True), "Win")
    type_into(field(page, "pack").get_by_label("Pack"), "A 2")
    invented = presets.ers().evolve(
        name="One pile", triggers=[OnPlay(OnTop("*"), Reverse()), OnPileWon(Win())], pack="A 2"
    )

    show(page, "Play")
    play_to_the_end(page)
    headline = page.locator("#table .summary h2").text_content()

    show(page, "Take away")
    game = slapkit.load(downloaded(page, "Download game.jsonl", tmp_path))
    assert game.rules == invented
    assert headline == ("You win!" if game.winner == 0 else f"{game.names[game.winner]} wins!")
    assert slapkit.summary(game).seats[0].cards_played > 0
    assert built_by(downloaded(page, "Download house.py", tmp_path).read_text("utf-8")) == invented
    assert slapkit.load_rules(downloaded(page, "Download house.toml", tmp_path)) == invented
    host = page.locator(".language-python code").text_content()
    assert "wins the game" in pages.run_file(tmp_path, "host.py", host)


@downloads
def test_a_phone_plays_by_touch_from_a_link(new_tab, tmp_path):
    toml = f"""
        name = "{MARKUP}"
        pack = "A"
        pattern = {{ kind = "named", name = "{MARKUP}", pattern = "joker" }}
        wrong_slap = "eject"
    """
    page = new_tab(PHONE)
    page.goto(f"playground/#rules={links.encode(toml)}")
    for tab in ("Rules", "Take away", "Play"):
        show(page, tab)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("#play-sheet h2").text_content() == MARKUP
    choose(page.locator("#play-players"), "2")
    page.get_by_role("button", name="Deal the cards").tap()
    page.locator("#table button.play").tap()
    page.locator("#table .pile .card").first.wait_for()
    summary = page.locator("#table .summary:not([hidden])")
    while not summary.count():  # A slap is late, and costs nothing, if the bot has just played.
        page.locator("#table .spot").tap(force=True)
        page.wait_for_timeout(200)
    game = slapkit.load(downloaded(page, "Download the last game", tmp_path))
    assert slapkit.summary(game).seats[0].cards_played == 1
    assert [event.seat for event in game.history() if type(event) is events.Ejected] == [0]
    assert page.locator(".playground img").count() == 0


def test_the_form_holds_every_key_and_kind_that_a_start_has(playground, expect):
    seen = set()
    for at, start in enumerate(FILES):
        data = re.sub(
            r"'(name|shape)': '.*?'", "", str(slapkit.to_data(loads_rules(start["toml"])))
        )
        if (words := set(re.findall(r"[a-z_]{2,}", data))) <= seen:
            continue
        seen |= words
        paste_into(playground.locator("#toml"), start["toml"])
        expect(playground.locator("#file")).to_have_text(start["toml"])
        type_into(playground.locator('[data-path="name"] input'), f"#{at}")
        expect(playground.locator("#sheet h2")).to_have_text(f"#{at}")
        written = loads_rules(playground.locator("#toml").input_value())
        assert written == loads_rules(start["toml"]).evolve(name=f"#{at}")


@downloads
def test_house_rules_are_ticked_onto_a_game_and_make_one_file(playground, expect, tmp_path):
    choose(playground.get_by_label("Start from"), "Snap")
    book = playground.locator("#house-rules")
    for summary in ("Tick house", "What to slap", "Penalties", "Special cards", "Endings"):
        book.locator("summary", has_text=summary).click()
    expect(book.get_by_label("Burn one")).to_be_checked()
    for title in ("Sixty-nine", "Burn several", "Reverse"):
        book.get_by_label(title, exact=True).click()
    expect(book.get_by_label("All the cards")).to_be_disabled()
    expect(book.get_by_label("All the cards")).to_be_checked()
    expect(book.get_by_label("Burn one")).not_to_be_checked()
    expect(book.get_by_label("Two jokers")).to_be_checked()
    book.locator("summary").first.click()
    show(playground, "Take away")
    assert slapkit.load_rules(downloaded(playground, "Download house.toml", tmp_path)) == (
        presets.snap().evolve(
            pattern=Doubles() | OnTop("6 9", either_order=True).named("sixty_nine"),
            wrong_slap=Burn(3),
            triggers=[OnPlay(Joker(), Reverse())],
            jokers=2,
        )
    )


def test_a_tick_says_what_it_replaced_and_a_locked_box_says_why(playground, expect):
    book, start = playground.locator("#house-rules"), playground.get_by_label("Start from")
    book.locator("summary", has_text="Tick house").click()
    while (closed := book.locator("details:not([open]) > summary")).count():
        closed.first.click()
    choose(start, "Snap")
    book.get_by_label("Burn several", exact=True).click()
    expect(book.get_by_role("alert")).to_contain_text("taken the place of “Burn one”")
    expect(playground.locator("#sheet .changed")).to_have_text([re.compile("3 cards")])
    other = book.get_by_label("Sit out the pile", exact=True)
    expect(other).to_be_disabled()
    expect(other).to_have_accessible_description(re.compile("“Burn several”, because both set"))
    book.get_by_label("Sixty-nine", exact=True).click()
    expect(playground.locator("#sheet .changed")).to_have_text([re.compile("sixty nine")])
    book.get_by_label("Sixty-nine", exact=True).click()
    expect(playground.locator("#sheet del")).to_have_text([re.compile("sixty nine")])
    choose(start, "Classic Snap")
    expect(book.get_by_role("alert")).to_have_count(0)
    expect(book.get_by_label("All grab")).to_have_accessible_description(
        "It was written for Totem."
    )
    expect(playground.locator('[data-path="plugins"]')).to_have_count(0)
    while (opened := book.locator("details[open] > summary")).count():  # The page is shared.
        opened.last.click()


def test_a_box_that_is_unlocked_no_longer_says_why_it_was_locked(playground, expect):
    book = playground.locator("#house-rules")
    for summary in (summaries := ("Tick house", "Penalties")):
        press(book.locator("summary", has_text=summary))
    box, other = (book.get_by_label(title, exact=True) for title in ("Burn one", "Burn several"))
    press(box)
    expect(other).to_have_accessible_description(re.compile("cannot be played with “Burn one”"))
    press(box)
    expect(other).to_be_enabled()
    expect(other).to_have_accessible_description("", timeout=5000)
    for summary in reversed(summaries):  # The page is shared.
        press(book.locator("summary", has_text=summary))


@pytest.mark.firefox
def test_a_cookbook_entry_is_one_click_from_playing(new_tab, expect):
    page = new_tab()
    page.goto("games/cookbook/")
    page.get_by_role("link", name="Play it: Sixty-nine").click()
    expect(page.get_by_role("button", name="Deal the cards")).to_be_visible()
    expect(page.locator("#play-sheet h2")).to_have_text("Egyptian Rat Screw: Sixty-nine")


def test_nothing_can_be_typed_into_a_form_that_is_about_to_be_replaced(playground, expect):
    watch = """form => new Promise(resolve => document.querySelector("#toml").addEventListener(
        "input", () => resolve(form.disabled), { once: true }))"""
    form, decks = playground.locator("#settings"), field(playground, "decks")
    playground.evaluate(f"form => void (window.seen = ({watch})(form))", form.element_handle())
    paste_into(playground.locator("#toml"), ERS + "decks = 2")
    assert playground.evaluate("window.seen")
    expect(decks.get_by_role("spinbutton")).to_have_value("2")  # Its section is still open.


def test_every_kind_can_be_added_as_it_comes(playground, expect):
    choose(playground.get_by_label("Add a trigger"), "When a pile is taken")
    kinds = []
    for path in ("pattern", "wrong_slap", "triggers.0.effect", "triggers"):
        adder = field(playground, path).locator("> .parts > .add")
        offered = adder.evaluate("menu => [...menu.options].map(each => [each.value, each.text])")
        for kind, label in offered[1:]:
            choose(adder, label)
            kinds.append(kind)
    type_into(playground.locator('[data-path="name"] input'), "Everything")
    expect(playground.locator("#sheet h2")).to_have_text("Everything")
    written = str(slapkit.to_data(loads_rules(playground.locator("#toml").input_value())))
    assert len(kinds) >= 46
    # Any or all of one pattern is just that pattern.
    assert [kind for kind in kinds if f"'{kind}'" not in written] == ["any_of", "all_of"]


@pytest.mark.firefox
def test_each_sort_of_control_changes_the_rules(playground, expect):
    paste_into(
        playground.locator("#toml"),
        'extends = "ers"\npattern = ["joker", "doubles"]\nhand_size = 5\n'
        'triggers = [{ kind = "on_pile_won", effect = ["reverse", "skip"] }]',
    )
    expect(playground.locator("#verdict")).to_contain_text("there are no jokers")
    field(playground, "pattern.0").get_by_label("Remove").click()
    field(playground, "triggers.0.effect.1").get_by_label("Move up").click()
    type_into(field(playground, "challenge.chances").get_by_label("A", exact=True), "")
    type_into(field(playground, "challenge.chances").get_by_label("Joker"), "5")
    field(playground, "challenge.cancel").get_by_label("10").check()
    type_into(field(playground, "hand_size").get_by_role("spinbutton"), "")
    choose(field(playground, "lead").get_by_role("combobox"), "In turn")
    field(playground, "slap_in").get_by_role("checkbox").check()
    type_into(field(playground, "time_limit").get_by_role("spinbutton"), "90.5")
    expect(playground.locator("#toml")).to_have_value(re.compile("90.5"))
    expect(playground.locator("#verdict")).to_be_empty()
    assert loads_rules(playground.locator("#toml").input_value()) == presets.ers().evolve(
        pattern=Doubles(),
        triggers=[OnPileWon([Skip(), Reverse()])],
        challenge=slapkit.challenges.FaceCards({"J": 1, "Q": 2, "K": 3, "JK": 5}, cancel=["10"]),
        lead="in_turn",
        slap_in=True,
        time_limit=90.5,
    )


def test_a_new_trigger_can_be_read_beside_the_form(playground, expect):
    choose(playground.get_by_label("Add a trigger"), "When a card lands")
    type_into(playground.get_by_label("Shape"), "7")
    playground.get_by_label("Add an effect").focus()
    sentence = playground.locator("#sheet p", has_text="the top card is a seven")
    expect(sentence).to_be_attached()
    expect(sentence).to_be_in_viewport(ratio=0.9, timeout=5000)
    expect(playground.locator("#sheet .changed")).to_have_text([sentence.text_content()])


def test_a_long_line_of_toml_is_shown_whole(playground, expect):
    choose(playground.get_by_label("Add a trigger"), "When a card lands")
    expect(toml := playground.locator("#toml")).to_have_value(re.compile("reverse"))
    assert toml.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert toml.evaluate("box => box.scrollHeight <= box.clientHeight")


@pytest.mark.firefox
def test_a_mistake_points_to_its_field_or_line_and_can_be_undone(playground, expect):
    gap = field(playground, "pattern.1.gap")
    type_into(gap.get_by_label("Gap"), "0")
    expect(gap.locator(".mistake")).to_have_text("“Gap” must be at least 1, not 0")
    show(playground, "Take away")
    expect(playground.get_by_role("button", name="Download house.toml")).to_be_disabled()
    playground.get_by_role("button", name="Show me").click()
    expect(gap.get_by_label("Gap")).to_be_focused()

    paste_into(playground.locator("#toml"), ERS + "decks = 0\njokers = 2")
    playground.get_by_role("button", name="Line 2").click()
    assert playground.evaluate("getSelection().toString()") == "decks = 0"
    expect(playground.locator("#verdict")).to_contain_text("decks must be at least 1")

    playground.get_by_role("button", name="Undo").click()
    expect(gap.locator(".mistake")).to_be_visible()
    playground.get_by_role("button", name="Undo").click()
    expect(gap.get_by_label("Gap")).to_have_value("1")
    expect(playground.locator("#toml")).to_have_value(ERS)


def test_deep_nesting_does_not_end_python(playground, expect):
    def nested(depth):
        return "pattern = " + '{ kind = "not", pattern = ' * depth + '"doubles"' + " }" * depth

    for text in ("[" * 5000, '{"a":' * 3000, "pattern = " + "[" * 5000, nested(109), nested(51)):
        paste_into(playground.locator("#toml"), text)
        expect(playground.locator("#verdict")).to_contain_text("nested")
        paste_into(playground.locator("#toml"), ERS)
        expect(playground.locator("#verdict")).to_be_empty()
    paste_into(playground.locator("#toml"), nested(50))
    expect(playground.locator("#form .part .part")).to_have_count(50)


def test_a_link_gives_the_rules_and_a_bad_one_loses_nothing(playground, expect):
    toml = 'extends = "snap" # Ünïcode\nname = "Linked"'
    paste_into(playground.locator("#toml"), toml)
    show(playground, "Take away")
    expect(playground.locator("#link")).to_have_value(re.compile("from=snap"))
    playground.get_by_role("button", name="Copy the link").click()
    link = playground.evaluate("navigator.clipboard.readText()")
    show(playground, "Rules")
    paste_into(playground.locator("#toml"), mine := ERS + "decks = 3")
    expect(playground.locator("#sheet")).to_contain_text("156 cards")

    huge = f"playground/#rules={links.encode('#' * 5_000_000)}"
    for bad, words in ((link[:-9], "cut short"), (huge, "20,000 characters")):
        playground.goto(bad)
        expect(playground.locator("#link-notice")).to_contain_text(words)
        expect(playground.locator("#toml")).to_have_value(mine)

    playground.goto(link)
    playground.reload()
    expect(playground.locator("#toml")).to_have_value(toml)
    playground.get_by_role("button", name="Undo").click()
    expect(playground.locator("#toml")).to_have_value(mine)


@downloads
@pytest.mark.firefox
def test_a_game_waits_while_the_rules_change_and_has_no_log_until_it_stops(
    playground, expect, tmp_path
):
    show(playground, "Play")
    playground.get_by_role("button", name="Deal the cards").click()
    playground.locator("#table button.play").click()
    playground.locator("#table .pile .card").first.wait_for()
    show(playground, "Rules")
    paste_into(playground.locator("#toml"), 'extends = "snap"')
    show(playground, "Play")
    expect(playground.locator("#table .status")).to_contain_text("Paused")
    expect(playground.locator("#outdated")).to_be_visible()
    expect(playground.locator(".save-log:not([hidden])")).to_have_count(0)
    playground.get_by_role("button", name="Resume").click()
    expect(playground.locator("#table .status")).not_to_contain_text("Paused")
    playground.get_by_role("button", name="Deal with the new ones").click()
    expect(playground.locator("#play-sheet h2")).to_have_text("Snap")
    game = slapkit.load(downloaded(playground, "Download the last game", tmp_path))
    assert (game.rules, game.over) == (presets.ers(), False)
    playground.locator("#stop").click()
    expect(playground.get_by_role("button", name="Deal the cards")).to_be_visible()


def test_a_simulation_can_be_stopped_and_run_again(playground, expect):
    paste_into(playground.locator("#toml"), ENDLESS)
    show(playground, "Simulate")
    choose(playground.locator("#games"), "100")
    playground.get_by_role("button", name="Run").click()
    expect(playground.locator("#simulate-status")).to_contain_text("of 200 games")
    playground.locator("#halt").click()
    expect(playground.locator("#simulate-status")).to_have_text("Stopped.")

    choose(playground.get_by_label("Start from"), "Nervioso, or Heart Attack")
    choose(playground.locator("#games"), "20")
    playground.get_by_role("button", name="Run").click()
    expect(playground.locator(".figures thead small")).to_have_text(["Nervioso", "Irish Snap"])
    for row in ("Mean", "Bot 3", "By being last to slap"):
        cells = playground.get_by_role("row").filter(has_text=row).get_by_role("cell")
        expect(cells).to_have_text([re.compile(r"^\d")] * 2)


def test_a_phone_has_room_for_the_menu_and_keeps_pause_in_sight(new_tab, expect):
    page = new_tab(PHONE)
    page.goto("playground/")
    menu = page.get_by_label("Start from")
    for width, game in [(320, "Snap"), (390, "Slappy"), (430, "Slapjack"), (480, "Snap")]:
        page.set_viewport_size({"width": width, "height": 700})
        choose(menu, game)
        expect(page.locator("#sheet h2")).to_have_text(game)
        assert menu.bounding_box()["width"] > 100
    show(page, "Play")
    for width, height in [(390, 700), (320, 568), (740, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        press(page.get_by_role("button", name="Deal the cards"))
        for control in ("#pause", "#stop", "#table button.slap"):
            expect(page.locator(control)).to_be_in_viewport(ratio=0.99)
            assert page.wait_for_function(UNCOVERED, arg=page.locator(control).element_handle())
        press(page.locator("#stop"))


def test_a_link_does_not_overwrite_your_own_rules(playground, expect):
    toml = playground.locator("#toml")
    paste_into(toml, mine := ERS + 'name = "Mine"\ndecks = 3')
    expect(playground.locator("#sheet h2")).to_have_text("Mine")
    playground.goto(f"playground/#rules={links.encode(ERS + 'jokers = 1')}")
    expect(playground.locator("#link-notice")).to_contain_text("Your own are kept")
    field(playground, "slap_in").get_by_role("checkbox").check()
    expect(toml).to_have_value(theirs := ERS + "jokers = 1\nslap_in = true\n")
    playground.reload()
    expect(toml).to_have_value(theirs)
    choose(playground.get_by_label("Start from"), "Mine")
    expect(toml).to_have_value(mine)
    choose(playground.get_by_label("Start from"), "Egyptian Rat Screw (slap_in")
    expect(toml).to_have_value(theirs)


def test_the_form_loses_nothing_that_was_typed(playground, expect):
    toml, box = playground.locator("#toml"), field(playground, "slap_in").get_by_role("checkbox")
    type_into(toml, typed := ERS + "decks = 2 # for a crowd\nwrong_slap = burn")
    expect(playground.get_by_role("button", name="Line 3")).to_be_visible()
    box.click(force=True)
    expect(playground.locator("#locked")).to_be_visible()
    expect(toml).to_have_value(typed)
    type_into(toml, mended := typed.replace("burn", '"burn"'))
    box.check()
    expect(toml).to_have_value(mended + "\nslap_in = true\n")


def test_a_mistake_that_is_mended_in_the_form_leaves_a_table_as_it_was_written(playground, expect):
    toml = playground.locator("#toml")
    paste_into(toml, written := ERS + '\n[wrong_slap]\nkind = "burn"  # Ours\ncount = 2\n')
    count = field(playground, "wrong_slap.0.count")
    type_into(count.get_by_role("spinbutton"), "0")
    expect(count.locator(".mistake")).to_be_visible()
    type_into(count.get_by_role("spinbutton"), "3")
    expect(playground.locator("#sheet")).to_contain_text("3 cards")
    assert toml.input_value() == written.replace("count = 2", "count = 3")


def test_a_mistake_in_the_form_is_told_in_the_forms_words(playground, expect):
    choose(field(playground, "wrong_slap").get_by_label("Add a penalty"), "From nth")
    choose(playground.get_by_label("Add a trigger"), "When a card lands")
    for path, bad, good, words in [
        ("wrong_slap.0.nth", "", "3", "Fill in “From foul number”."),
        ("time_limit", "0", "", "“Time limit” must be at least"),
        ("hand_size", "1.5", "", "“Hand size” must be a whole number, not 1.5"),
        ("hand_size", "60", "", "lower “Hand size” or “Reserve size”"),
        ("triggers.0.pattern.0.shape", "", "8", "needs at least one slot"),
        ("pack", "a_b", "", "'a_b'"),
    ]:
        type_into(box := field(playground, path).locator("input"), bad)
        expect(playground.locator("#verdict span")).to_contain_text(words)
        said = playground.locator("#verdict span").text_content()
        assert not re.search(r"[a-z][_A-Z]", said.replace(bad or " ", " "))
        expect(field(playground, path).locator(".mistake")).to_have_text(said)
        type_into(box, good)
    choose(field(playground, "goal").get_by_role("combobox"), "First out")
    expect(playground.locator("#verdict")).to_contain_text("“Last takes”")


def test_a_pack_that_is_typed_slowly_does_not_lower_the_players(playground, expect):
    show(playground, "Play")
    choose(playground.locator("#play-players"), "6")
    show(playground, "Rules")
    type_into(field(playground, "pack").get_by_label("Pack"), "AS KS")
    expect(playground.locator("#play-players")).to_have_value("2")
    playground.keyboard.type(" Q J")
    expect(playground.locator("#play-players")).to_have_value("6")
    expect(playground.locator("#simulate-players")).to_have_value("3")
    show(playground, "Play")
    choose(playground.locator("#play-players"), "3")


def test_a_double_click_presses_one_button(playground, expect):
    field(playground, "pattern.0").get_by_label("Remove").dblclick(delay=50)
    expect(playground.locator('[data-path="pattern"] .part')).to_have_count(4)
    paste_into(playground.locator("#toml"), ENDLESS)
    show(playground, "Simulate")
    playground.get_by_role("button", name="Run").dblclick(delay=100)
    expect(playground.locator("#simulate-status")).to_have_text(re.compile("of .* games|Stopped"))
    expect(playground.locator("#halt")).to_be_visible(timeout=1)
    playground.wait_for_timeout(400)  # Or this click would be part of the double-click.
    playground.locator("#halt").click()
    expect(playground.locator("#simulate-status")).to_have_text("Stopped.")
    show(playground, "Play")
    playground.locator("#deal").dblclick(delay=200)
    expect(playground.locator("#table .status")).to_contain_text("Your turn")
    expect(playground.locator("#table-cover")).to_be_hidden(timeout=1)
    playground.locator("#stop").click()


def test_two_clicks_with_another_between_them_are_not_a_double_click(playground, expect):
    paste_into(playground.locator("#toml"), ENDLESS)
    show(playground, "Simulate")
    run = playground.get_by_role("button", name="Run").bounding_box()
    for right in (20, 200, 20):  # Run, the empty space beside it, and Stop.
        playground.mouse.click(run["x"] + right, run["y"] + 10)
    expect(playground.locator("#simulate-status")).to_have_text("Stopped.")


def test_a_late_key_does_nothing(playground, expect):
    first_card_wins = 'triggers = [{ kind = "on_play", pattern = { kind = "on_top", shape = "*" }'
    paste_into(playground.locator("#toml"), ERS + first_card_wins + ', effect = "win" }]')
    # By keyboard and at once, so that the deal has to wait for the pasted rules to be read.
    playground.get_by_role("tab", name="Play").press("Enter")
    playground.get_by_role("button", name="Deal the cards").press("Enter")
    playground.locator("#table button.play").click()
    expect(playground.locator("#table .summary h2")).to_contain_text("You win")
    where = "[scrollY, location.href, document.activeElement.id]"
    before = playground.evaluate(where)
    for key in ("Space", "f", "s", "n"):
        playground.keyboard.press(key)
    playground.wait_for_timeout(500)  # For a smooth scroll to start.
    assert playground.evaluate(where) == before
    expect(playground.locator("#deal")).to_be_visible()


def test_the_form_makes_a_game_with_own_piles_points_and_named_cards(playground, expect):
    field(playground, "own_piles").get_by_role("checkbox").check()
    choose(field(playground, "refill").get_by_role("combobox"), "Turn over")
    type_into(field(playground, "points_to_win").get_by_role("spinbutton"), "9")
    type_into(field(playground, "card_names").get_by_role("textbox"), "A = taco\n*D = a=b")
    choose(playground.get_by_label("Add a pattern").first, "Any pair")
    choose(field(playground, "pattern.5.by").get_by_role("combobox"), "Suit")
    choose(playground.get_by_label("Add a trigger"), "When a pile is taken")
    choose(field(playground, "triggers.0").get_by_label("Effect", exact=True), "For other")
    choose(field(playground, "triggers.0.effect.0.effect").get_by_role("combobox"), "Pay")
    choose(field(playground, "triggers.0.effect.0.who").get_by_role("combobox"), "Next")
    expect(playground.locator("#toml")).to_have_value(re.compile("next"))
    assert loads_rules(playground.locator("#toml").input_value()) == presets.ers().evolve(
        own_piles=True,
        refill="turn_over",
        points_to_win=9,
        card_names={"A": "taco", "*D": "a=b"},
        pattern=presets.ers().pattern | AnyPair("suit"),
        triggers=[OnPileWon(For(Who.NEXT, Pay(1)))],
    )


@chromium_only("Playwright sends no tap in Firefox")
def test_the_games_with_own_piles_play_on_a_phone_against_a_rival(new_tab, expect):
    page = new_tab(PHONE)
    page.goto("playground/?game=fruit_bell")
    expect(page.locator("#play-bots")).to_have_value("rival")
    for game in ("Fruit Bell", "Classic Snap", "Totem"):
        choose(page.get_by_label("Start from"), game)
        expect(page.locator("#play-sheet h2")).to_have_text(game)
        page.get_by_role("button", name="Deal the cards").tap()
        page.locator("#table button.play").tap()
        expect(page.locator("#table .mine [data-card]")).to_be_in_viewport()
        expect(page.locator("#table .others [data-card]").first).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.locator("#stop").tap()


def open_log(page, path, text):
    path.write_text(text, encoding="utf-8")
    with page.expect_file_chooser() as chooser:
        press(page.get_by_role("button", name="Open a log"))
    chooser.value.set_files(path)


@chromium_only("Playwright is not told of a file chooser in Firefox")
def test_a_saved_game_is_watched(playground, expect, tmp_path):
    show(playground, "Watch")
    watch = playground.locator("#watch")
    open_log(playground, tmp_path / "game.jsonl", LOG)
    for button, pile in [("Next", 1), ("Next", 2), ("Back", 1)]:
        watch.get_by_role("button", name=button).click()
        expect(watch.locator(".pile .card")).to_have_count(pile)
    expect(watch.locator("[data-card]")).to_have_count(1)
    choose(watch.get_by_label("Seen by"), "Every card")
    expect(watch.locator("#watch-hidden dd")).to_have_text(["2♣4♣", "7♠3♦5♦"])
    choose(watch.get_by_label("Seen by"), GAME.names[1])
    expect(watch.locator(".status")).to_contain_text("Your turn")
    expect(watch.locator("#watch-hidden")).to_be_empty()

    for log, cause in [(NEEDS_A_PLUGIN, "need plug-ins"), ("[" * 200_000, "nested")]:
        open_log(playground, tmp_path / f"{MARKUP}.jsonl", log)
        expect(watch.locator("#watch-notice")).to_have_text(re.compile(f"{MARKUP}.*{cause}"))
    watch.get_by_role("button", name="Play", exact=True).click()
    expect(watch.locator("#watch-place")).to_contain_text("Step 4 of 4")
    expect(watch.locator('.pile [data-card="2C"]')).to_be_visible()
    expect(watch.locator("#watch-play")).to_have_text("Play")


@pytest.mark.parametrize("missing", ["pyodide.mjs", "pyodide.asm.wasm", "python_stdlib.zip"])
@chromium_only("Firefox reports a failed request as an error of the page")
def test_a_failed_download_is_explained(missing, new_tab, expect):
    page = new_tab(missing=missing)
    page.goto("playground/")
    expect(page.get_by_text("Python could not be loaded")).to_be_visible()
    expect(page.locator("#failure-reason")).to_contain_text(missing)
    expect(page.locator("#loading")).to_be_hidden()


def test_no_other_page_loads_the_playground(site_folder):
    script = re.compile(r'<script[^>]*(?:"main\.js|playground|pyodide)')
    found = [path for path in site_folder.rglob("*.html") if script.search(path.read_text("utf-8"))]
    assert found == [site_folder / "playground/index.html"]
