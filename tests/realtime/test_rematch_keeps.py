"""What a rematch keeps and forgets, and what is not done before a card has been shown."""

from slapkit import Game, Host, Play
from tests.realtime.test_host import MATCHED, STEADY, stored
from tests.support.helpers import ERS, table


def test_it_keeps_every_setting():
    settings = {"max_lag": 0.2, "collect_after": 4, "play_after": 7, "slap_window": 0.9}
    host = Host(MATCHED, now=0, show_delay=0.25, cooldown=6, **settings)
    host.rematch(at=1)
    times = host.snapshot()["referee"]["times"]
    assert times | settings | {"show_delay": 0.25, "cooldown": 6} == times


def test_it_forgets_the_people_and_round_trips_of_seats_that_are_gone():
    host = Host(Game.deal(ERS, 3), now=0, lag={2: 0.2})
    host.rematch(at=1, game=Game.deal(ERS, 2))
    (host := stored(host)).rematch(at=2, game=Game.deal(ERS, 3))
    host.note_round_trip(1, 0.05)
    assert (host.referee.lag, host.snapshot()["round_trips"]) == ((0, 0.05, 0), [[1, [0.05]]])
    host.set_bot(2, STEADY, at=2)
    assert host.news(0).stand_ins == ()


def test_the_next_deal_goes_the_way_that_the_last_one_began():
    host = Host(Game.deal(ERS, 3), now=0)
    host.rematch(at=1, game=Game.deal(ERS, 3, clockwise=False))
    host.rematch(at=2)
    assert (host.game.state.clockwise, host.game.turn) == (False, 2)


def test_a_cursor_from_a_later_game_is_not_accepted():
    earlier = stored(host := Host(Game.deal(ERS, 2), now=0))
    host.rematch(at=1)
    assert earlier.news(0, host.news(0).cursor).missing


def test_a_match_is_not_covered_before_it_has_been_shown():
    host = Host(table("7H 2C|7S 4D", "p0"), now=0, show_delay=1, slap_window=0.5)
    host.submit(Play(1, seen=1), at=1)
    host.submit(Play(0, seen=2), at=1.1)
    assert (host.game.slappable, host.deadline) == (True, 2.5)
