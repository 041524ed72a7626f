import signal

import pytest

from campus.serving.__main__ import stop_on_hangup


@pytest.fixture
def stops():
    received, before = [], {number: signal.getsignal(number) for number in (signal.SIGHUP, signal.SIGTERM)}
    signal.signal(signal.SIGTERM, lambda number, frame: received.append(number))
    yield received
    for number, handler in before.items():
        signal.signal(number, handler)


@pytest.mark.parametrize(
    ("inherited", "expected"), [(signal.SIG_DFL, [signal.SIGTERM]), (signal.SIG_IGN, [])]
)
def test_closing_the_terminal_stops_the_server_cleanly_except_under_nohup(stops, inherited, expected):
    signal.signal(signal.SIGHUP, inherited)
    stop_on_hangup()
    assert signal.getsignal(signal.SIGHUP) != signal.SIG_DFL
    signal.raise_signal(signal.SIGHUP)
    assert stops == expected
