"""The cookbook's entries, pasted together by a reader and ticked together in the playground."""

import re
import tomllib
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from docs.playground import cookbook, drafts, mixing, starts
from docs.playground.idle_rules import idle_rules
from slapkit import (
    Game,
    IllegalAction,
    InvalidValue,
    Leave,
    Play,
    RulesError,
    Slap,
    loads_rules,
    presets,
)
from tests.support import pages

RULES = mixing.house_rules()
ERS = presets.ers()


def pasted(game, *anchors):
    """Do as the page says: paste each entry, and once each of those that it needs."""
    wanted = [each for anchor in anchors for each in (anchor, *RULES[anchor].entry.needs)]
    blocks = [RULES[anchor].entry.code for anchor in dict.fromkeys(wanted)]
    return "".join([f'extends = "{game}"\n', *blocks])


def keys_set_by(anchor):
    table = tomllib.loads(RULES[anchor].entry.code)
    keys = {f"challenge.{key}" for key in table.pop("challenge", ())}
    return keys | {key for key in table if not key.startswith(("add_", "drop_"))}


def reasons_to_refuse(game, anchors):
    """Yield a word that the message must have, for each way in which the entries disagree."""
    anchors = {each for anchor in anchors for each in (anchor, *RULES[anchor].entry.needs)}
    keys = [key for anchor in anchors for key in keys_set_by(anchor)]
    yield from (f"{key.split('.')[0]}.*twice" for key in keys if keys.count(key) > 1)

    rules, preset = [RULES[anchor] for anchor in anchors], presets.ALL[game]()
    for part in (part for rule in rules for part in rule.drops):
        if any(part == mixing.unnamed(added) for rule in rules for added in rule.adds):
            yield "both dropped and added"
        if part not in preset.pattern.parts:
            yield "unknown pattern"
    if "challenge.kind" not in keys and preset.challenge.kind != "face_cards":
        yield from ("challenge" for key in keys if key.startswith("challenge"))
    settings = {key: value for rule in rules for key, value in rule.settings.items()}
    try:
        preset.evolve(**settings)
    except RulesError as error:
        yield re.escape(str(error))
    if {"face-value", "ten-stops-it"} <= anchors:
        yield "both challenge and cancel"


@pytest.mark.slow
def test_every_pair_loads_with_both_rules_or_is_refused_with_the_reason():
    for number, two in enumerate(combinations(RULES, 2)):
        pair = two[::-1] if number % 2 else two  # So each entry is pasted both above and below.
        game = RULES[pair[0]].entry.game
        try:
            rules = loads_rules(pasted(game, *pair))
        except RulesError as error:
            reasons = "|".join(reasons_to_refuse(game, pair))
            assert reasons and re.search(reasons, str(error)), (pair, error)  # noqa: PT017, PT018
        else:
            assert all(RULES[anchor].is_in(rules) for anchor in pair), pair


def test_the_worked_mix_is_the_entries_that_its_link_ticks():
    page = cookbook.PAGE.read_text(encoding="utf-8")
    shown = loads_rules(next(pages.blocks_in(page)).code)
    (anchors,) = re.findall(r"cookbook=([\w-]+,[\w,-]+)", cookbook.with_links(page))
    assert shown == loads_rules(pasted("ers", *anchors.split(",")))
    assert shown == loads_rules(starts.linked(cookbook=anchors)["toml"]).evolve(name=ERS.name)
    assert shown.pattern("6C 9D")
    assert shown.pattern("7C 7D")


@pytest.mark.slow
def test_each_entrys_link_opens_that_entry():
    page = cookbook.with_links(cookbook.PAGE.read_text(encoding="utf-8"))
    files = {a: entry for a, entry in cookbook.entries().items() if entry.language == "toml"}
    assert re.findall(r"cookbook=([\w-]+)\)", page) == list(files)
    for anchor, entry in files.items():
        opened = loads_rules(starts.linked(cookbook=anchor)["toml"])
        assert opened == loads_rules(mixing.file_for(entry)).evolve(name=opened.name), anchor
        assert entry.is_default or entry.is_whole_game or entry.title in opened.name


@pytest.mark.parametrize("link", [{"game": "poker"}, {"cookbook": "doubles,buried-match"}])
def test_a_link_to_something_unknown_names_it(link):
    with pytest.raises(InvalidValue, match=r"'poker'|'buried-match'"):
        starts.linked(**link)


@pytest.mark.parametrize("name", presets.ALL)
def test_any_rule_can_be_ticked_onto_any_game_and_off_again(name):
    game, refused = presets.ALL[name](), set()
    for anchor in RULES.keys() - mixing.ticked(game):
        try:
            rules = mixing.tick(game, anchor, game)
        except RulesError as error:
            refused.add(str(error))
            continue
        assert anchor in mixing.ticked(rules)
        assert anchor not in mixing.ticked(back := mixing.untick(rules, anchor, game))
        rule = RULES[anchor]
        if not (rule.entry.needs or rule.challenge or "wrong_slap" in rule.settings):
            assert back == game, anchor
    assert all(re.search("untick that first|own_piles", message) for message in refused), refused


def ticking(toml, *steps):
    for step in steps:
        origin = drafts.read(toml)["extends"]
        toml = drafts.tick(toml, origin, step.lstrip("-"), on=step[0] != "-")["toml"]
    return toml


@pytest.mark.parametrize(
    ("game", "steps", "same_as"),
    [
        ("ers", "burn-one sit-out-the-pile", 'wrong_slap = ["burn", "lockout"]'),
        ("ers", "burn-one burn-several", 'wrong_slap = { kind = "burn", count = 3 }'),
        ("ers", "colour-doubles doubles", ""),
        ("ers", "triple colour-doubles -triple", RULES["colour-doubles"].entry.code),
        ("ers", "-sandwich", 'drop_patterns = ["sandwich"]'),
        ("ers", "-face-card-challenges", 'challenge = "no_challenge"'),
        ("slappy", "triple", RULES["triple"].entry.code.replace('"doubles"', '"twins"', 1)),
        ("snap", "ten-stops-it", 'challenge = { kind = "face_cards", cancel = ["10"] }'),
        ("bataille_corse", "ten-stops-it", 'challenge.cancel = ["10"]'),
    ],
)
def test_ticks_give_the_file_that_a_reader_would_write(game, steps, same_as):
    start = f'extends = "{game}"\n'
    assert loads_rules(ticking(start, *steps.split())) == loads_rules(start + same_as)


def test_a_tick_keeps_what_was_pasted():
    toml = pasted("ers", "sixty-nine", "more-decks") + "# Ours\n"
    assert ticking(toml, "slap-back-in") == toml.replace("\n", "\nslap_in = true\n", 1)
    assert ticking(toml, "-sixty-nine") == 'extends = "ers"\ndecks = 2\n# Ours\n'
    assert drafts.read(toml.replace("decks = 2", "decks = 0"))["problem"]["line"] == 6


def test_a_rule_that_has_no_opposite_cannot_be_unticked():
    with pytest.raises(InvalidValue, match="tick another"):
        mixing.untick(ERS, "all-the-cards", ERS)


@pytest.mark.parametrize(
    ("first", "second"),
    [("burn-several", "burned-cards-count"), ("joker-gives-five", "reversed-chances")],
)
def test_a_rule_that_gives_way_is_named(first, second):
    said = f"has taken the place of “{RULES[first].entry.title}”."
    assert drafts.tick(ticking('extends = "ers"', first), "ers", second, True)["notice"].endswith(
        said
    )
    assert said in starts.linked(cookbook=f"{first},{second}")["notice"]


def test_a_rule_that_cannot_work_says_why():
    assert (
        "there are no challenges" in starts.linked("snap", "no-slap-on-the-last-chance")["notice"]
    )
    with pytest.raises(RulesError, match="“Own piles” cannot be played with “Slowest takes"):
        starts.linked("irish_snap", "own-piles")
    for preset in presets.ALL.values():
        assert idle_rules(preset()) == {}


def outline(game):
    """All that players would notice, apart from what a match is called."""
    state = game.state
    happened = [event.kind for event in game.events]
    return (
        happened,
        state.hands,
        state.pile,
        state.scores,
        game.moves,
        game.slappers,
        game.view(0).fronts,
    )


def play_differently(one, other):
    if one.time_limit != other.time_limit:
        return True
    for seed in range(300):
        rng, seats = Random(seed), 2 + seed % 4
        games = [Game.deal(rules, seats, seed=seed) for rules in (one, other)]
        keen = 0.7 if seed % 2 else 0.02  # Some rules need a match to be overlooked first.
        for _ in range(200):
            if outline(game := games[0]) != outline(games[1]):
                return True
            if game.over:
                break
            chance, seat = rng.random(), rng.randrange(seats)
            mistakes = [Slap(seat)] * 20 + [Play(seat)] * 10 + [Leave(seat)]
            rare = len({card.rank for card in game.tops[-3:]}) == 1 and len(game.tops) > 2
            if game.slappers and (chance < keen or rare):
                action = Slap(rng.choice(game.slappers))
            else:
                action = rng.choice(mistakes if chance > 0.94 else game.moves)
            for at in range(2):
                with suppress(IllegalAction):
                    games[at] = games[at].apply(action)
    return False


@pytest.mark.slow
@pytest.mark.parametrize("name", presets.ALL)
def test_every_ticked_rule_changes_the_game_or_the_page_says_why_not(name):
    game, wrong = presets.ALL[name](), []
    for anchor in sorted(RULES.keys() - mixing.ticked(game)):
        try:
            rules = mixing.tick(game, anchor, game)
        except RulesError:
            continue
        without = game
        for need in set(RULES[anchor].entry.needs) & set(mixing.ticked(rules)):
            without = mixing.tick(without, need, game)
        warned = any("never" in each for each in set(rules.warnings()) - set(game.warnings()))
        if not (warned or anchor in idle_rules(rules) or play_differently(without, rules)):
            wrong.append(anchor)
    assert wrong == []


@pytest.mark.slow
def test_a_new_name_changes_only_the_name():
    for anchor, entry in cookbook.entries().items():
        if entry.language == "toml":
            reading = drafts.read(toml := mixing.file_for(entry))
            after = drafts.write(reading["form"] | {"name": "Ours"}, reading["extends"], toml)
            changed = set(after["toml"].splitlines()) - set(toml.splitlines())
            assert changed == {'name = "Ours"'}, anchor
            assert loads_rules(after["toml"]) == loads_rules(toml).evolve(name="Ours")
