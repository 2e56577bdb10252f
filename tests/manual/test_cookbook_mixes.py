"""The cookbook's entries, pasted together by a reader and ticked together in the playground."""

import re
import tomllib
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from docs.playground import cookbook, drafts, mixing, starts
from slapkit import (
    Blunder,
    Game,
    Host,
    IllegalAction,
    InvalidValue,
    Join,
    Leave,
    Play,
    Rules,
    RulesError,
    Slap,
    loads_rules,
    presets,
)
from slapkit.patterns import Never
from slapkit.penalties import Burn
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
        if any(
            part in (added, getattr(added, "pattern", None))
            for rule in rules
            for added in rule.adds
        ):
            yield "both dropped and added"
        if part not in preset.pattern.parts:
            yield "unknown pattern"
    if "challenge.kind" not in keys and preset.challenge.kind != "face_cards":
        yield from ("challenge" for key in keys if key.startswith("challenge"))
    settings = {k: value for rule in rules for k, value in rule.settings.items() if "." not in k}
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
        game = RULES[pair[0]].entry.games[0]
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
        assert entry.default_in or entry.is_whole_game or entry.title in opened.name


@pytest.mark.parametrize(
    ("game", "anchors"),
    [
        ("beggar_my_neighbour", "ace-low"),
        ("snap", "pay-the-last-player,run-of-three-round-the-corner"),
    ],
)
def test_a_link_keeps_its_game_and_its_ticks_even_if_another_preset_is_nearer(game, anchors):
    opened = drafts.read(starts.linked(game, anchors)["toml"])
    assert opened["extends"] == game
    assert set(opened["ticked"]) >= set(anchors.split(","))


@pytest.mark.parametrize("link", [{"game": "poker"}, {"cookbook": "doubles,buried-match"}])
def test_a_link_to_something_unknown_names_it(link):
    with pytest.raises(InvalidValue, match=r"'poker'|'buried-match'"):
        starts.linked(**link)


def ticking(toml, *steps):
    for step in steps:
        toml = drafts.tick(toml, step.lstrip("-"), on=step[0] != "-")["toml"]
    return toml


def reading(game, *steps):
    return drafts.read(ticking(f'extends = "{game}"\n', *steps))


@pytest.mark.parametrize("name", presets.ALL)
def test_a_tick_gives_what_pasting_gives_and_can_be_taken_back(name):
    boxes = mixing.Boxes(game := presets.ALL[name](), name)
    assert set(boxes.ticked) == {a for a in RULES if name in RULES[a].entry.default_in}
    offered = {anchor for anchor in RULES if name in RULES[anchor].entry.games}
    assert RULES.keys() - boxes.locked().keys() - boxes.ticked.keys() == offered - {*boxes.ticked}
    for anchor in offered - boxes.ticked.keys():
        rules = boxes.changed(anchor, on=True)
        assert rules == loads_rules(mixing.file_for(RULES[anchor].entry, name)), anchor
        for each in (anchor, *RULES[anchor].entry.needs):
            now = mixing.Boxes(rules, name)
            assert each in now.ticked
            rules = rules if each in boxes.ticked else now.changed(each, on=False)
        assert rules == game, anchor


@pytest.mark.parametrize(
    ("game", "steps", "same_as"),
    [
        ("ers", "burn-one -burn-one sit-out-the-pile", 'wrong_slap = "lockout"'),
        ("snap", "burn-several", 'wrong_slap = { kind = "burn", count = 3 }'),
        ("ers", "colour-doubles -colour-doubles", ""),
        ("ers", "-sandwich", 'drop_patterns = ["sandwich"]'),
        ("ers", "ten-stops-it ace-low -ten-stops-it", RULES["ace-low"].entry.code),
        ("snap", "face-card-challenges", 'challenge = "face_cards"'),
        ("bataille_corse", "ten-stops-it", 'challenge.cancel = ["10"]'),
    ],
)
def test_ticks_give_the_file_that_a_reader_would_write(game, steps, same_as):
    start = f'extends = "{game}"\n'
    assert loads_rules(ticking(start, *steps.split())) == loads_rules(start + same_as)


def test_ticks_never_change_which_game_is_extended():
    assert (
        reading("ers", "-doubles", "-sandwich", "-marriage", "-top-bottom", "-tens")["extends"]
        == "ers"
    )
    assert reading("snap", "face-card-challenges", "two-jokers")["extends"] == "snap"


def test_the_boxes_are_those_of_the_game_that_is_extended_however_much_has_changed():
    anchors = ["pay-the-last-player", "run-of-three-round-the-corner"]
    read = drafts.read(ticking('extends = "snap"\nname = "Ours"\n', *anchors))
    assert set(anchors) <= set(read["ticked"])


def test_the_form_does_not_change_which_game_is_extended():
    toml = 'extends = "snap"\nname = "Ours"\n'
    form = drafts.read(toml)["form"] | {"wrong_slap": []}
    assert drafts.write(form, "snap", toml)["toml"].startswith(toml)


def test_a_tick_keeps_what_was_pasted():
    toml = pasted("ers", "sixty-nine", "more-decks") + "# Ours\n"
    assert ticking(toml, "slap-back-in") == toml.replace("\n", "\nslap_in = true\n", 1)
    assert ticking(toml, "-sixty-nine") == 'extends = "ers"\ndecks = 2\n# Ours\n'
    assert drafts.read(toml.replace("decks = 2", "decks = 0"))["problem"]["line"] == 6


@pytest.mark.parametrize(
    ("game", "steps", "anchor", "reason"),
    [
        ("classic_snap", "", "left-of-the-winner-leads", "written for Egyptian Rat Screw, Snap, S"),
        ("classic_snap", "", "all-grab", "It was written for Totem."),
        ("ers", "the-turn-goes-on", "left-of-the-winner-leads", "both set who plays after"),
        ("ers", "left-of-the-winner-leads", "winner-leads", "both set who plays after"),
        ("ers", "sit-out-the-pile", "forfeit-the-pile", "both set the penalty for a wrong slap"),
        ("ers", "forty-cards", "ten-stops-it", "“Forty cards”, because a pack of forty has no"),
        ("ers", "ten-stops-it", "face-value", "“Ten stops it”, because a ten cannot both"),
        ("ers", "triple", "colour-doubles", "both decide whether doubles can be slapped"),
        ("ers", "triple", "doubles", "both decide whether doubles can be slapped"),
        ("ers", "joker-gives-five", "two-jokers", "“Joker gives five” needs it"),
        ("ers", "", "all-the-cards", "part of this game"),
        ("slapjack", "no-way-back", "newcomers", "needs “Slap back in”. It cannot be played with"),
        ("slapjack", "newcomers", "no-way-back", "cannot be played with “Slap back in”"),
    ],
)
def test_a_box_that_cannot_be_changed_says_why(game, steps, anchor, reason):
    read = reading(game, *steps.split())
    assert reason in read["locked"][anchor]
    with pytest.raises(InvalidValue, match=f"“{RULES[anchor].entry.title}”: "):
        drafts.tick(read["toml"], anchor, on=anchor not in read["ticked"])


def test_nothing_is_offered_for_a_game_that_is_no_preset():
    for toml in (cookbook.entries()["five-words"].code, 'pattern = "doubles"'):
        read = drafts.read(toml)
        assert (read["ticked"], read["locked"].keys()) == ([], RULES.keys())


@pytest.mark.parametrize(
    ("game", "own", "new"),
    [("snap", "burn-one", "burn-several"), ("ers", "winner-leads", "left-of-the-winner-leads")],
)
def test_a_games_own_rule_gives_way_and_is_named(game, own, new):
    said = f"has taken the place of “{RULES[own].entry.title}”, because both set"
    read = drafts.tick(f'extends = "{game}"', new, True)
    assert (said in read["notice"], own in read["ticked"]) == (True, False)
    assert said in starts.linked(game, new)["notice"]


def test_a_link_to_several_rules_says_what_an_earlier_one_replaced():
    notice = starts.linked("snap", "burn-several,sixty-nine")["notice"]
    assert "“Burn several” has taken the place of “Burn one”" in notice


def test_a_box_says_if_its_rule_needs_a_program_of_your_own():
    boxes = [box for section in starts.starts()["house_rules"].values() for box in section]
    marked = {box["anchor"] for box in boxes if "the playground cannot do it" in box["about"]}
    assert marked == {"wrong-word-or-hesitation", "say-the-word", "newcomers"}


def outline(game, names):
    """What players would notice. A match's name counts only if their program acts on it."""
    state, matches = game.state, names and [match.name for match in game.matches]
    cards = state.hands, state.reserves, state.pile, state.pool
    return cards, state.scores, state.gone, game.moves, game.slappers, game.winner, matches


def play_differently(one, other, names=False):
    for seed in range(400):
        rng, seats = Random(seed), 2 + seed % 4
        games = [Game.deal(rules, seats, seed=seed) for rules in (one, other)]
        keen = 0.7 if seed % 2 else 0.02  # Some rules need a match to be overlooked first.
        for _ in range(400):
            if outline(game := games[0], names) != outline(games[1], names):
                return True
            if game.over:
                break
            chance, seat = rng.random(), rng.randrange(seats)
            mistakes = [Slap(seat)] * 20 + [Play(seat)] * 10
            mistakes += [Leave(seat), Blunder(seat), Join(len(game.names), "New")]
            rare = len({card.rank for card in game.tops[-3:]}) == 1 and len(game.tops) > 2
            if game.slappers and (chance < keen or rare):
                action = Slap(rng.choice(game.slappers))
            else:
                action = rng.choice(mistakes if chance > 0.94 else game.moves)
            for at in range(2):
                with suppress(IllegalAction):
                    games[at] = games[at].apply(action)
    return False


def ends_while_nobody_plays(rules):
    host = Host(Game.deal(rules, 2, seed=1), now=0, play_after=None)
    host.advance(1000, catch_up=True)
    return host.game.over


def without(rule, rules, name):
    """Yield the nearest rules that lack an entry. One that a game has by default is replaced."""
    if name not in rule.entry.default_in or rule.adds:
        yield rule.taken_from(rules, presets.ALL[name]())
        return
    for other in RULES.values():
        if other is not rule and other.settings.keys() & rule.settings.keys():
            with suppress(InvalidValue):
                yield other.added_to(rules)
    with suppress(InvalidValue):
        yield rule.taken_from(rules, Rules(pattern=Never()))
    if "own_piles" in rule.settings:
        yield rules.evolve(own_piles=False, contest="first_wins", refill="never", wrong_slap=Burn())


@pytest.mark.slow
@pytest.mark.parametrize("name", presets.ALL)
def test_every_rule_changes_a_game_wherever_it_is_offered(name):
    boxes, idle = mixing.Boxes(presets.ALL[name](), name), []
    for anchor, rule in RULES.items():
        if name in rule.entry.games:
            rules = boxes.changed(anchor, on=True)
            assert set(rules.warnings()) <= set(boxes.rules.warnings()), anchor
            if not any(
                ends_while_nobody_plays(rules) != ends_while_nobody_plays(other)
                or play_differently(rules, other, names=anchor == "two-hands")
                for other in without(rule, rules, name)
            ):
                idle.append(anchor)
    assert idle == []


@pytest.mark.slow
@pytest.mark.parametrize("name", presets.ALL)
def test_any_boxes_that_can_be_ticked_stay_ticked_together(name):
    rng = Random(name)
    for _ in range(15):
        boxes, chosen = mixing.Boxes(presets.ALL[name](), name), set()
        for _ in range(20):
            if free := sorted(RULES.keys() - boxes.locked().keys() - boxes.ticked.keys()):
                chosen.add(anchor := rng.choice(free))
                boxes = mixing.Boxes(boxes.changed(anchor, on=True), name)
                assert chosen <= boxes.ticked.keys()


def test_a_change_in_the_form_leaves_other_tables_as_they_were_written():
    toml = """extends = "ers"

[challenge]
cancel = ["10"]

[challenge.chances]
J = 1

[wrong_slap]
kind = "burn"  # Ours
count = 2

[[add_patterns]]
kind = "run"
length = 3
"""
    form = drafts.read(toml)["form"]
    assert drafts.write(form | {"decks": 2}, "ers", toml)["toml"] == toml.replace(
        "\n", "\ndecks = 2\n", 1
    )
    form["wrong_slap"]["count"] = 3
    assert drafts.write(form, "ers", toml)["toml"] == toml.replace("count = 2", "count = 3")
    form["wrong_slap"]["count"], form["pattern"][-1]["length"] = 2, 4
    assert drafts.write(form, "ers", toml)["toml"] == toml.replace("length = 3", "length = 4")


def test_emptying_a_box_in_the_form_takes_only_its_line_out_of_a_table():
    kept = 'extends = "ers"\n\n[challenge.chances]\nJ = 1  # Ours\n'
    form = drafts.read(toml := kept + "Q = 2\n")["form"]
    del form["challenge"]["chances"]["Q"]
    assert drafts.write(form, "ers", toml)["toml"] == kept


def test_an_added_pattern_is_changed_in_its_table_when_another_table_drops_one():
    toml = """extends = "ers"

[[add_patterns]]
kind = "run"  # Ours
length = 3

[[drop_patterns]]
name = "sandwich"
"""
    form = drafts.read(toml)["form"]
    form["pattern"][-1]["length"] = 4
    assert drafts.write(form, "ers", toml)["toml"] == toml.replace("length = 3", "length = 4")


@pytest.mark.slow
def test_a_new_name_changes_only_the_name():
    for anchor, entry in cookbook.entries().items():
        if entry.language == "toml":
            reading = drafts.read(toml := mixing.file_for(entry))
            after = drafts.write(reading["form"] | {"name": "Ours"}, reading["extends"], toml)
            changed = set(after["toml"].splitlines()) - set(toml.splitlines())
            assert changed == {'name = "Ours"'}, anchor
            assert loads_rules(after["toml"]) == loads_rules(toml).evolve(name="Ours")
