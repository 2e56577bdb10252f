"""The promises in docs/guides/fair-play.md, on small seeded runs of the benchmark."""

import pytest

from benchmarks.fairness import blind, races
from benchmarks.fairness.races import Client
from slapkit import Contest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "case", [{}, {"pings": 1}, {"seats": 4}, {"seats": 4, "contest": Contest.LAST_TAKES}]
)
def test_the_right_seat_takes_the_pile_whatever_its_link(case):
    with_a_host, by_arrival = races.honest(300, **case)
    assert with_a_host >= 0.99
    assert by_arrival < 0.85


def test_a_host_that_is_given_no_round_trips_goes_by_arrival():
    with_a_host, by_arrival = races.honest(100, pings=0)
    assert with_a_host == by_arrival < 0.9


def test_the_earlier_slap_wins_though_a_card_lands_during_the_race():
    assert races.across_a_card(100) == 1


def test_understating_gains_almost_nothing():
    # The same seed gives the same races, so the difference is what the lie gained.
    honest, zero, nothing = (
        races.against_an_equal(300, Client(claims=claims))[0]
        for claims in ("the truth", "zero", "nothing")
    )
    assert zero == nothing
    assert 0 <= zero - honest <= 0.05


def test_delayed_pongs_gain_at_most_max_lag_and_show_in_the_log():
    cheat = Client(claims="zero", pong_delay=0.3)
    share, lag = races.against_an_equal(100, cheat)
    limited_share, limited_lag = races.against_an_equal(100, cheat, max_lag=0.1)
    assert limited_share < 0.8 < share
    assert (lag, limited_lag) == pytest.approx((0.3, 0.1), abs=0.01)


def test_a_wrong_slap_does_not_put_off_the_move_for_a_stalled_seat():
    assert races.stalled_until() == 10


@pytest.mark.parametrize("trick", ["hammering", "own cards", "others' cards"])
def test_without_a_cooldown_slapping_blind_wins(trick):
    assert blind.results(4, "ers", 2, trick, cooldown=0) == (4, 0, 0)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("name", blind.PRESETS)
def test_the_tricks_win_no_more_than_a_fair_share_and_stop_no_game(name, seats):
    won, unfinished, _ = zip(*(blind.results(2, name, seats, t) for t in blind.TRICKS), strict=True)
    assert (sum(won) <= 2 * len(won) / seats + 2, sum(unfinished)) == (True, 0)


def test_playing_quickly_gains_nothing_from_an_honest_players_mistakes():
    won, _, cards_out = blind.results(30, "ers", 2, "hurrying")
    assert (won <= 20, 2.5 < cards_out <= 3) == (True, True)


@pytest.mark.extras
def test_over_real_sockets_the_far_player_wins_though_the_near_slap_arrives_first(monkeypatch):
    pytest.importorskip("websockets")
    from benchmarks.fairness import loopback

    # Everything is slowed down, so that a busy machine's delays are small beside it.
    reactions = {0.02: 0.8, 1.5: 0.0}
    monkeypatch.setattr(Client, "reaction", lambda client, rng: reactions[client.link])
    results = loopback.run([Client(0.02), Client(1.5)], tables=1, races=1, max_lag=5)
    assert results == [(1, 1, 0)]
