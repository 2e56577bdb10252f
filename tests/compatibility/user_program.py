"""A user's program that uses every public name. It runs, and passes strict mypy and pyright."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import assert_type

import attrs
from hypothesis.strategies import SearchStrategy

import slapkit as sk
from slapkit import (
    bots,
    challenges,
    effects,
    events,
    limits,
    patterns,
    penalties,
    presets,
    svg,
    testing,
    triggers,
)
from slapkit.apps import browser


@attrs.frozen
class Colours(sk.Pattern):
    name = "one_colour"

    length: int = 4

    def matches(self, pile: sk.Cards) -> tuple[sk.Match, ...]:
        top = range(len(pile))[-self.length :]
        if len(top) == self.length and len({pile[at].red for at in top}) == 1:
            return (sk.Match(self.name, top),)
        return ()


@patterns.predicate
def black_ace(pile: sk.Cards) -> bool:
    return pile[-1].rank is sk.Rank.ACE and pile[-1].suit in (sk.Suit.SPADES, sk.Suit.CLUBS)


@attrs.frozen
class Sevens(sk.ChallengePolicy):
    pass_on: bool = True

    def after_play(self, flip: sk.Flip) -> sk.Challenge | None:
        if flip.card.rank == "7":
            return sk.Challenge(flip.seat, 2)
        return flip.challenge and sk.Challenge(flip.challenge.owner, flip.challenge.chances - 1)


@attrs.frozen
class Harsh(sk.Penalty):
    kind = "harsh_justice"

    def sanctions(self, foul: sk.Foul) -> Iterator[sk.Sanction]:
        yield sk.Pay(foul.nth, sk.Place.BURNED if foul.against is None else foul.against)
        yield sk.Remove() if foul.kind is sk.FoulKind.OUT_OF_TURN else sk.Lock(2)


@attrs.frozen
class LuckyFives(sk.Trigger):
    def effects(self, cue: sk.Cue) -> Iterator[sk.Effect]:
        if isinstance(cue.event, events.Played) and cue.event.card.rank == "5":
            yield sk.GivePile(cue.previous)


class Patient:
    def decide(self, view: sk.View, rng: Random) -> bots.Intent | None:
        return bots.Intent(rng.choice(view.moves), 2.0) if view.moves else None


PLUGINS: list[sk.Plugin] = [Colours, black_ace, Sevens, Harsh, LuckyFives]


def house_rules() -> sk.Rules:
    pairs = patterns.any_of([patterns.Doubles(), patterns.Sandwich(2), patterns.TopBottom()])
    sums = patterns.SumToTen(aces=False) | patterns.AddToTen(3) | patterns.Never()
    rare = patterns.all_of([patterns.Run(), patterns.Flush()]) & ~patterns.Joker()
    royal = (patterns.Marriage() | patterns.OnTop("K * Q")).named("royal")
    assert_type(royal("KS QS"), bool)
    assert_type(patterns.Marriage().matches("KS QS"), tuple[sk.Match, ...])
    assert patterns.BUILT_IN["joker"]().name == "joker"
    mild = penalties.OncePerCard(penalties.GiveCards() + penalties.Discard()) + penalties.Lockout()
    final = penalties.WhenEmpty(penalties.Eject()) + penalties.FromNth(2, penalties.Burn(2))
    return sk.Rules(
        pattern=pairs | sums | rare | royal | Colours() | black_ace,
        challenge=Sevens(),
        wrong_slap=mild + final,
        out_of_turn=Harsh() + penalties.NoPenalty(),
        lead=sk.Lead.IN_TURN,
        goal=sk.Goal.LAST_WITH_CARDS,
        hand_size=5,
    )


def wider_rules() -> sk.Rules:
    assert max(limits.MAX_COUNT, limits.MAX_EFFECTS, limits.MAX_PACK, limits.MAX_TRIGGERS) > 4
    return presets.irish_snap().evolve(
        pattern=patterns.Count("A 2 3"),
        contest=sk.Contest.LAST_TAKES,
        extras=sk.Extras.PILE,
        wrong_slap=penalties.PayEach() + penalties.ForfeitPile(),
        blunder=penalties.TakePile(),
        triggers=[
            triggers.OnPlay(patterns.OnTop("8"), [effects.Reverse(), effects.Skip(2)]),
            triggers.OnSlap(patterns.Joker(), effects.Win()),
            triggers.OnPileWon([effects.Shuffle(whole_hand=True), effects.RemoveEmpty()]),
            LuckyFives(),
        ],
    )


def own_piles() -> sk.Rules:
    assert limits.MAX_CARD_NAME < limits.MAX_MESSAGE > limits.MAX_STORED_NEWS
    state = sk.State(hands=["2C", "3C"]).with_piles(["7H", "7S"], pool="KD")
    view = sk.Game.from_state(presets.totem(), state).view(0)
    assert (assert_type(view.piles, tuple[sk.Cards, ...]), view.in_duel) == (state.piles, True)
    assert_type(presets.fruit_bell().name_of(view.tops[0]), str | None)
    return presets.classic_snap().evolve(
        pattern=patterns.SuitTotal(7) | (patterns.Anywhere("K") & patterns.AnyPair("suit")),
        refill=sk.Refill.TURN_OVER,
        wrong_slap=penalties.PoolPile() + penalties.LosePoints(),
        points_to_win=9,
        card_names={"A": "taco"},
        pack={"taco": 5, "7": 4},
        triggers=[triggers.OnPileWon([effects.Score(), effects.For(sk.Who.NEXT, effects.Pool())])],
    )


def other_rules() -> list[sk.Rules]:
    tens = challenges.FaceCards({sk.Rank.TEN: 1}, cancel=[sk.Rank.TWO])
    assert tens == challenges.FaceCards({"10": 1}, cancel=["2"])
    most = limits.MAX_BYTES, limits.MAX_DECKS, limits.MAX_JOKERS, limits.MAX_NESTING
    assert presets.ALL["ers"]().player_range[-1] <= limits.MAX_SEATS < max(most) < limits.MAX_WHOLE
    return [
        presets.ers(strict=True).evolve(challenge=tens),
        presets.bataille_corse().evolve(challenge=challenges.NoChallenge()),
        *(presets.slappy(), presets.snap(), presets.slapjack(), presets.beggar_my_neighbour()),
        own_piles(),
    ]


def mistakes(rules: sk.Rules, state: sk.State) -> None:
    """Never run. Each line is an error to both checkers, which fail on an unneeded comment."""
    rules.evolve(slapin=True)  # type: ignore[call-arg]
    rules.evolve(slap_in="yes")  # type: ignore[arg-type]
    rules.evolve(goal="fun")  # type: ignore[arg-type]
    rules.evolve(pattern=patterns.Doubles)  # type: ignore[arg-type]
    rules.evolve(wrong_slap=[penalties.Burn()])  # type: ignore[arg-type]
    state.evolve(hand=["2C", "3C"])  # type: ignore[call-arg]
    state.evolve(turn="0")  # type: ignore[arg-type]
    state.evolve(lockouts=[0])  # type: ignore[list-item]


def tell(event: sk.Event) -> object:
    match event:
        case events.Played(card=card, source=source):
            return assert_type(card, sk.Card), assert_type(source, sk.Source)
        case events.PileWon(matches=matches, cards=won, how=how):
            assert_type(how, sk.Taken)
            return [match.name for match in matches], assert_type(won, tuple[sk.Card | None, ...])
        case events.Fouled(foul=foul, against=against):
            return assert_type(foul, sk.FoulKind), assert_type(against, int | None)
        case events.Ignored(reason=reason):
            return assert_type(reason, sk.Reason)
        case events.CardsMoved(to=to):
            return assert_type(to, int | sk.Place)
        case events.ChallengeStarted() | events.ChanceSpent() | events.ChallengePassed():
            return assert_type(event.chances, int)
        case events.LockedOut() | events.LockoutLifted() | events.Left() | events.Ejected():
            return event.seat
        case events.TurnPassed() | events.ChallengeEnded() | events.PileOwed() | events.GameWon():
            return event.seat
        case events.Finished() | events.TimeCalled() | events.WinClaimed() | events.Slapped():
            return event.seat
        case events.Skipped(count=count) | events.Shuffled(count=count):
            return assert_type(count, int)
        case events.Joined(name=name):
            return assert_type(name, str)
        case events.Reversed(clockwise=clockwise):
            return assert_type(clockwise, bool)
        case events.Pooled(cards=cards) | events.Refilled(cards=cards):
            return assert_type(cards, sk.Cards)
        case events.DuelWon(tops=tops) | events.OpenMatchWon(tops=tops):
            return assert_type(tops, sk.Cards)
        case events.Scored(total=total):
            return assert_type(total, int)
        case _:
            return None


def play(rules: sk.Rules) -> sk.Game:
    hands: list[sk.CardsLike] = ["7H 2C", sk.cards("7S 9D"), [sk.Card.parse("AS"), *sk.deck()[:3]]]
    game = sk.Game.from_hands(rules, hands).apply(sk.Play(0, "hand")).apply(sk.Leave(2))
    assert not game.allows(sk.Collect(0, seen=1))
    state: sk.State = game.state.evolve(
        lockouts=[sk.Locked(0, 1)], fouls=[sk.FoulCount(0, sk.FoulKind.WRONG_SLAP, 1)]
    )
    players: list[bots.Bot] = [Patient(), bots.HumanLike(miss=0.2), Patient()]
    *_, game = bots.autoplay(sk.Game.from_state(rules, state), players, seed=1, max_actions=200)
    log: sk.Log = game.log
    assert_type(log[0], sk.Entry)
    assert all(tell(event) is not None for event in game.history_for(None))
    assert all(map(sk.printable, sk.narrate(log[0].events, game.names)))
    assert_type(svg.table(game.view(0)), svg.Svg)
    assert svg.card("AS") != svg.pile("AS", rules.pattern)
    return game


def store(game: sk.Game, folder: Path) -> None:
    sk.save(game.rewind(), folder / "game.jsonl")
    sk.Recorder(folder / "game.jsonl").record(game)
    recorded: sk.RecordedLog = sk.read_log(folder / "game.jsonl")
    assert_type(recorded.header, sk.LogHeader)
    assert_type(game.rules.explain("7H 7S"), tuple[sk.Explanation, ...])
    assert sk.load(folder / "game.jsonl", plugins=PLUGINS) == game
    with warnings.catch_warnings(action="ignore", category=sk.LogWarning):
        assert sk.loads(sk.dumps(game)[:-9], plugins=PLUGINS, recover=True) == game.rewind()
    sk.replace_file(folder / "house.toml", 'extends = "snap"')
    assert sk.load_rules(folder / "house.toml") == sk.find_rules("snap")
    assert_type(sk.from_data(sk.to_data(sk.Slap(0)), sk.Action), sk.Action)
    assert_type(sk.from_data(sk.to_data(game.events[0]), sk.Event), sk.Event)
    told = sk.from_data(sk.to_data(game.events), tuple[sk.Event, ...])
    assert assert_type(told, tuple[sk.Event, ...]) == game.events
    sk.save_rules(game.rules, folder / "house.json")
    assert sk.loads_rules(sk.dumps_rules(game.rules), plugins=PLUGINS) == game.rules
    assert sk.json_schema(sk.Rules, plugins=PLUGINS)["title"] == "Rules"


def host() -> None:
    rules = presets.ers(slap_in=True).evolve(joining=True, time_limit=60, blunder=penalties.Burn())
    game = sk.Game.deal(rules, 2, seed=1).play(0)
    for action in (sk.Join(2, "Cy"), sk.Blunder(0), sk.CallTime(0)):
        game = game.apply(action)
    standings: sk.Summary = sk.summary(game)
    assert assert_type(standings.seats[0], sk.SeatSummary).cards_played == 1
    memory = bots.Memory()
    for moment in game.replay():
        memory.see(moment.view(0))
    assert assert_type(memory.sample(Random(1)), sk.Game).state.pile == game.state.pile


def referee() -> None:
    game = sk.Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"]).play(0).play(1)
    schedule = bots.Schedule(seed=1)
    schedule.update(game, {1: bots.HumanLike(miss=0)}, now=0)
    action = schedule.pop_due(1)
    assert action is not None
    judge = sk.Referee(game, now=0, lag={0: 0.1}).submit(action, at=1, reaction=1).advance(2)
    race: sk.Race | None = judge.race
    assert race is not None
    assert_type(race.timings[0], sk.Timing)
    assert assert_type(sk.Referee.restore(judge.pause(3).snapshot()), sk.Referee).paused


def live_game() -> None:
    players: dict[int, bots.Bot] = {0: bots.Rival(share=0.4), 1: bots.HumanLike()}
    live = sk.Host(sk.Game.deal(presets.ers(), 2, seed=1), now=0, bots=players, seed=1)
    played: list[sk.Game] = []
    for start in (0, 3600):
        live.rematch(at=start)
        live.advance(start + 3600, catch_up=True)
        played.append(live.game)
    assert sum(assert_type(live.wins, tuple[int, ...])) == 2
    assert assert_type(live.game.ending, sk.Ending | None) is sk.Ending.CARDS
    cooling = sk.Game.deal(presets.ers(), 2).apply(sk.Cooldown(0, True))
    assert cooling.events == (events.CooldownStarted(0),)
    assert cooling.apply(sk.Cooldown(0, False)).events == (events.CooldownEnded(0),)
    live.tempo = lambda game: 1.0 if game.state.pile else 2.0
    news: sk.News = sk.Host.restore(live.snapshot()).news(0, live.news(0).cursor)
    assert (assert_type(news.events, tuple[sk.Event, ...]), news.missing) == ((), False)
    assert_type(sk.suggest_handicaps(played), dict[str, float])


def study(rules: sk.Rules) -> None:
    report: sk.Report = sk.simulate(rules, [Patient(), bots.HumanLike()], games=2, seed=1)
    assert_type(report.mean_cards, float | None)
    testing.check_rules(rules, games=2)
    assert_type(testing.cards(), SearchStrategy[sk.Card])
    assert_type(testing.piles(), SearchStrategy[sk.Cards])
    assert_type(testing.patterns(), SearchStrategy[sk.Pattern])
    assert_type(testing.penalties(), SearchStrategy[sk.Penalty])
    assert_type(testing.challenge_policies(), SearchStrategy[sk.ChallengePolicy])
    assert_type(testing.effects(), SearchStrategy[sk.Effect])
    assert_type(testing.triggers(), SearchStrategy[sk.Trigger])
    assert_type(testing.games(testing.rules()), SearchStrategy[sk.Game])
    assert_type(testing.actions(report.game(0)), SearchStrategy[sk.Action])


def explain(error: sk.SlapkitError) -> object:
    match error:
        case sk.IllegalAction(reason=reason):
            return assert_type(reason, sk.Reason)
        case sk.TooFewRaces(needed=needed):
            return assert_type(needed, int)
        case sk.SimulationError(number=number):
            return assert_type(number, int)
        case sk.RulesError() | sk.LogError() | sk.InvalidType() | sk.InvalidValue():
            return str(error)
        case _:
            return isinstance(error, testing.RulesCheckFailed)


def own_page() -> None:
    table = browser.Table(sk.Game.deal(sk.presets.ers(), 2), {0: 0.02}, now=0.0)
    assert_type(browser.rule_sheet(table.host.game.rules), str)
    assert table.message_for(0, 0.0)["view"] == browser.message_for(table.host.game, 0)["view"]
    assert (browser.PAGE / "table.js").is_file()


def main(folder: Path) -> None:
    for rules in other_rules():
        play(rules)
    store(play(house_rules()), folder)
    store(play(wider_rules()), folder)
    host()
    referee()
    live_game()
    own_page()
    study(house_rules())
    assert explain(sk.SimulationError(3, "no luck")) == 3
