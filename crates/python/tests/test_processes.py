import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import gridkeep
from plain import TILES

STACK = np.random.default_rng(2).choice([0, 0, 1, 3, 4, 5], (200, 6, 6))
# Each door may be opened or not, and has a key behind it. That is 2^40 sets.
HARD = "\n".join(["a#" * 40, "A#" * 40, "@" + "a" * 20 + "." * 59, "A" + "#" * 79, ">" + "#" * 79])


def work(_):
    return gridkeep.check_many(STACK, tiles=TILES)


def findings(reports):
    return [(it.verdict, it.findings) for it in reports]


def test_threads_get_the_same_answers():
    with ThreadPoolExecutor(4) as pool:
        assert list(map(findings, pool.map(work, range(8)))) == [findings(work(0))] * 8


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_workers_get_the_same_answers(method):
    expected = findings(work(0))
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert list(map(findings, pool.map_async(work, range(2)).get(120))) == [expected] * 2


@pytest.mark.parametrize(
    "call",
    [
        lambda: gridkeep.defend(
            np.random.default_rng(1).random((300, 90)) < 0.3, 8, 20, time_limit=1e9
        ),
        lambda: gridkeep.check_many([HARD] * 4, spend_keys=True, time_limit=1e9, memory_limit=8000),
    ],
)
def test_an_interrupt_stops_a_search_that_holds_no_gil(call):
    # A job in the background of a script starts with the signal ignored, and would search for ever.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
