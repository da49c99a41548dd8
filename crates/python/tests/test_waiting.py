"""Each of these calls would take hours, so a test that ends shows that Ctrl-C stopped it."""

import os
import signal
import threading

import ninefold
import pytest
from samples import HARD

EMPTY = "." * 81


def never_returns(puzzle):
    while True:
        pass


CALLS = {
    "solve": lambda: ninefold.solve("12" + HARD[2:], "annealing", timeout=1e6),
    "count": lambda: ninefold.count(EMPTY, 2**62),
    "count 16x16": lambda: ninefold.count("." * 256, 2**62),
    "solve_batch": lambda: ninefold.solve_batch(["12" + HARD[2:]] * 9, "reseda", timeout=1e6),
    "count_batch": lambda: ninefold.count_batch([EMPTY] * 99, 2**62),
    "rate_batch": lambda: ninefold.rate_batch([HARD] * 100_000),
    "generate": lambda: ninefold.generate(1000, clues=17),
    "compare": lambda: ninefold.compare(["12" + HARD[2:]], ["reseda", never_returns], timeout=1e6),
}


@pytest.mark.parametrize("name", CALLS)
def test_other_threads_run_and_ctrl_c_is_answered(name):
    # A shell starts a background job with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread gets to send the signal only if the call has released the GIL.
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        CALLS[name]()
    assert ninefold.count(HARD).count == 1
