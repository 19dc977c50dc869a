"""Timing our code against a peer's, fairly: turn about, on the same work."""

import gc
import statistics
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from tests.benchmarks.notes import NOTES

SIZES = ("classroom", "large")
SHORTEST_ROUND = 0.02  # seconds; quicker calls are repeated to fill a round
LONG_ROUND, LONG_ROUNDS = 1.0, 3  # a race with rounds this long gets only this many


@dataclass(frozen=True)
class Race:
    """Two ways to do one job, and a check that asserts that their answers agree.

    `peer` may list the same job at several settings, of which the quickest counts.
    """

    ours: Callable[[], Any]
    peer: Callable[[], Any] | list[Callable[[], Any]]
    agree: Callable[[Any, Any], Any]


@dataclass(frozen=True)
class Case:
    """A named race. `prepare` makes its data, and is not timed.

    `in_means=False` keeps a race with a goal of its own (choosing k, reading a file,
    importing) out of the summary of models, scalers and metrics. Metrics win by so much
    that they would flatter the rest, so `metric=True` marks them for a second mean
    that goes without.
    """

    name: str
    size: Literal["classroom", "large"]
    prepare: Callable[[], Race]
    in_means: bool = True
    metric: bool = False

    def __post_init__(self):
        if self.size not in SIZES:
            raise ValueError(f"{self.name}: size must be one of {SIZES}.")


@dataclass(frozen=True)
class Result:
    """Median seconds per call, and peak megabytes. A ratio above 1 means we win.

    Where we lose, `note` says why.
    """

    name: str
    size: str
    in_means: bool
    metric: bool
    ratio: float
    our_seconds: float
    peer_seconds: float
    our_megabytes: float
    peer_megabytes: float
    note: str = ""


def run(case, rounds):
    """Warm up, check the answers, time the rounds, then measure memory."""
    race = case.prepare()
    peers = race.peer if isinstance(race.peer, list) else [race.peer]
    answer = race.ours()
    for peer in peers:
        agreed = race.agree(answer, peer())
        # A check that returns its verdict instead of asserting must not pass unseen.
        assert agreed is None or agreed, "the answers differ"

    # The calls above paid for imports, so only now is a call's length known.
    sides = [race.ours, *peers]
    first = [seconds_per_call(side, 1) for side in sides]
    calls = [max(1, int(SHORTEST_ROUND / seconds)) for seconds in first]
    times = [[] for _ in sides]
    if sum(first) > LONG_ROUND:
        times = [[seconds] for seconds in first]
        rounds = min(rounds, LONG_ROUNDS) - 1
    # Settings that are far behind the peer's best need not be timed again.
    racing = [0] + [i for i in range(1, len(sides)) if first[i] <= 2 * min(first[1:])]
    for _ in range(rounds):
        racing.reverse()  # evens out warm caches and a drifting machine
        for i in racing:
            times[i].append(seconds_per_call(sides[i], calls[i]))
    medians = {i: statistics.median(times[i]) for i in racing}
    ours = medians.pop(0)
    best = min(medians, key=medians.get)
    ratio = medians[best] / ours
    memory = map(peak_megabytes, (race.ours, sides[best]))
    about = (case.name, case.size, case.in_means, case.metric)
    note = NOTES.get(case.name, "") if ratio < 1 else ""
    return Result(*about, ratio, ours, medians[best], *memory, note)


def with_and_without_jobs(job):
    """Extra cores help some work and hinder other work, so the peer tries both."""
    return [partial(job, n_jobs=None), partial(job, n_jobs=-1)]


def wait_for_idle_threads():
    """A library's threads spin for a while after a call, and would slow the next."""
    for _ in range(50):
        before = time.process_time()
        time.sleep(0.01)
        if time.process_time() - before < 0.001:
            return


def seconds_per_call(job, calls):
    wait_for_idle_threads()
    gc.collect(1)
    if calls > 1:
        job()  # wakes this side's own threads, which can take longer than the job
    start = time.perf_counter()
    for _ in range(calls):
        job()
    return (time.perf_counter() - start) / calls


def peak_megabytes(job):
    """The most held at once beyond the data, by Python objects and numpy arrays.

    Memory that compiled code takes for itself (a k-d tree's nodes) is not seen, nor
    is that of the worker processes that a peer's `n_jobs` may start.
    """
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def summarise(results):
    """For each size: how many races count, their geometric mean, and the worst."""
    summary = {}
    for size in SIZES:
        if counted := [r for r in results if r.size == size and r.in_means]:
            worst = min(counted, key=lambda result: result.ratio)
            models = [r.ratio for r in counted if not r.metric]
            summary[size] = {
                "cases": len(counted),
                "geometric_mean": statistics.geometric_mean(r.ratio for r in counted),
                "without_metrics": statistics.geometric_mean(models)
                if models
                else None,
                "worst_name": worst.name,
                "worst_ratio": worst.ratio,
            }
    return summary
