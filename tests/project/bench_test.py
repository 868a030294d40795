"""The benchmark's own logic, on seeded synthetic samples. Nothing is timed."""
import contextlib
import math
import os
import random
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import base
import estimate
import measure
import run
import tables
import workloads
from estimate import MET, MISSED, UNDECIDED, Estimate, from_rounds, is_settled
from inputs import Store
from results import BenchError, Result
from workloads.model import AVX512, BASE, GIB, GRUNDY
from workloads.model import Contestant, Setup, Workload, at_least, at_most


def until_settled(draw, bounds):
    ratios = [draw()]
    while not is_settled(ratios, bounds):
        ratios.append(draw())
    return ratios


class Statistics(unittest.TestCase):
    def setUp(self):
        self.random = random.Random(1)

    def noisy(self, ratio, noise=0.1):
        return lambda: ratio * self.random.lognormvariate(0, noise)

    def two_speeds(self):
        """Either program may meet a slow spell, so the true ratio is 3."""
        slowdowns = [self.random.choice((1, 1, 1, 1.5)) for _ in range(2)]
        return self.noisy(3, 0.05)() * slowdowns[0] / slowdowns[1]

    def test_limits_are_those_of_the_printed_tables(self):
        for freedom, limit in {1: 63.657, 2: 9.925, 3: 5.841, 5: 4.032, 30: 2.750}.items():
            self.assertAlmostEqual(estimate.student_limit(freedom), limit, places=3)

    def test_intervals_miss_the_truth_once_in_a_hundred(self):
        for nrounds in (2, 4, 12):
            found = [from_rounds([self.noisy(3)() for _ in range(nrounds)]) for _ in range(3000)]
            self.assertIn(sum(not e.low <= 3 <= e.high for e in found), range(15, 46))

    def test_stopping_early_rarely_decides_a_tie(self):
        for draw in (self.noisy(3), self.two_speeds):
            runs = [until_settled(draw, [("at least", 3)]) for _ in range(400)]
            verdicts = [from_rounds(ratios).verdict("at least", 3) for ratios in runs]
            self.assertGreaterEqual(verdicts.count(UNDECIDED), 380)

    def test_a_close_target_gets_more_rounds_than_a_clear_one(self):
        clear = until_settled(self.noisy(3, 0.05), [("at least", 2)])
        close = until_settled(self.noisy(2.01, 0.05), [("at least", 2)])
        self.assertLessEqual(len(clear), 12)
        self.assertGreaterEqual(len(close), 24)

    def test_a_verdict_needs_the_whole_interval(self):
        found = Estimate(2, 1.8, 2.2)
        for bound, least, most in (
            (1.7, MET, MISSED),
            (1.9, UNDECIDED, UNDECIDED),
            (3, MISSED, MET),
        ):
            self.assertEqual(found.verdict("at least", bound), least)
            self.assertEqual(found.verdict("at most", bound), most)
        self.assertEqual(from_rounds([100]).verdict("at least", 2), UNDECIDED)


class Rounds(unittest.TestCase):
    def test_pairing_cancels_drift_and_slow_contestants_leave_early(self):
        noise, costs = random.Random(2), {GRUNDY: 0.01, "close": 0.0101, "slow": 5}

        def time_round(results, _):
            drift = math.exp(noise.uniform(-1, 1))
            for result in results:
                result.seconds.append(costs[result.name] * drift * noise.lognormvariate(0, 0.04))

        contestants = [Contestant(name, "") for name in costs]
        workload = Workload("", "", "", {}, contestants, [at_most(1, "close"), at_least(9, "slow")])
        m = measure.record(workload, [], [Result(name, "") for name in costs])
        with mock.patch("measure.time_round", time_round):
            measure.take_rounds(workload, m, measure.Pace(0, 30, [workload]))
        self.assertLessEqual(len(m.result("slow").seconds), measure.LEAST_ROUNDS + 2)
        self.assertIn(len(m.result("close").seconds), (24, 48, 96))
        self.assertAlmostEqual(m.ratio("close", GRUNDY).value, 1.01, delta=0.03)
        self.assertEqual(m.ratio("slow", GRUNDY).verdict("at least", 9), MET)

    def test_a_target_stands_against_the_longer_time_and_a_limit_is_not_run(self):
        def time_round(results, _):
            for result in results:
                result.seconds.append(float(result.command))

        for limit, longer in ((1, "timed"), (5, "limit")):
            contestants = [Contestant(GRUNDY, "3"), Contestant("timed", "2")]
            contestants.append(Contestant("limit", "", fixed_seconds=limit))
            rivals = ("timed", "limit")
            targets = [at_most(1, name) for name in rivals]
            workload = Workload("", "", "", {}, contestants, targets, longer_of=rivals)
            m = measure.record(workload, [], [Result(c.name, c.command) for c in contestants])
            with mock.patch("measure.time_round", time_round):
                measure.take_rounds(workload, m, measure.Pace(2, 0, [workload]))
            self.assertEqual(m.targets, [at_most(1, longer)])
            self.assertEqual(m.result("limit").seconds, [limit, limit])

    def test_time_that_one_workload_leaves_goes_to_the_rest(self):
        light, heavy, last = (Workload("", "", "", {}, [], weight=w) for w in (1, 2, 1))
        pace = measure.Pace(0, 40, [light, heavy, last])
        self.assertEqual(pace.allowance(light), 10)
        pace.charge(light, 4)
        self.assertEqual(pace.allowance(heavy), 24)
        pace.charge(heavy, 25)
        self.assertEqual(pace.allowance(last), 11)

    def test_a_contestant_takes_its_fastest_way(self):
        def time_round(results, _):
            for result in results:
                result.seconds.append(float(result.command))

        contestant = Contestant("", "2", other_ways=("1", "3"))
        with mock.patch("measure.time_round", time_round):
            measure.choose_way(contestant, "")
        self.assertEqual(contestant.command, "1")


class Catalog(unittest.TestCase):
    def setUp(self):
        self.standard = workloads.standard(Setup(GIB, 2, ("scalar",)))

    def test_keys_differ_and_targets_name_contestants(self):
        self.assertEqual(len({w.key for w in self.standard}), len(self.standard))
        for workload in self.standard:
            named = {name for t in workload.targets for name in (t.slower, t.faster)}
            self.assertLessEqual(named, {c.name for c in workload.contestants}, workload.key)

    def test_base_meets_every_timed_workload(self):
        for workload in self.standard:
            base.add_rivals(workload)
        rivalled = {w.key for w in self.standard if at_most(1.05, BASE) in w.targets}
        ours = {w.key for w in self.standard if GRUNDY in (c.name for c in w.contestants)}
        self.assertEqual(rivalled, ours)
        (gain,) = (w for w in self.standard if w.key == "gain-values")
        pairs = [(f"BASE, {kernel}", f"grundy, {kernel}") for kernel in ("avx2", "avx512")]
        self.assertEqual(gain.targets, [at_least(1.6, *pair) for pair in pairs])

    def test_a_projection_divides_only_the_parallel_part(self):
        result = Result(GRUNDY, "", nbytes=10**9, seconds=[1], serial_seconds=[0.15])
        result.table_seconds, result.query_seconds = [0.05], [0.9]
        m = measure.record(self.standard[0], [], [result])
        row = tables.projection_row(m, result, 2)
        self.assertEqual(row[1:], ["discarded", "20.0%", "1", "3.3", "4.4"])

    def test_a_kernel_that_the_processor_lacks_is_reported_as_not_timed(self):
        (workload,) = (w for w in self.standard if w.key == "wand-18")
        m = measure.record(
            workload, [], [Result(c.name, "", c.absent) for c in workload.contestants]
        )
        row = tables.target_row(m, at_least(2, GRUNDY, AVX512))
        self.assertEqual(row[2], "not timed: no avx512 kernel on this processor")
        self.assertEqual(row[-1], "not measured")

    def test_only_picks_by_the_start_of_a_key(self):
        def keys(only):
            return [w.key for w in run.named(self.standard, only)]

        self.assertEqual(keys("busy,wand-18"), ["wand-18", "wand-18-slow", "busy"])
        self.assertNotIn("size-10G", keys("") + keys("size"))
        self.assertEqual(keys("size-10G"), ["size-10G"])
        self.assertRaisesRegex(BenchError, "'bussy'", keys, "cold,bussy")

    def test_an_input_is_made_once_and_deleted_after_its_last_use(self):
        inputs = [{"x.txt": f"echo {n} | tee -a log", "y.txt": "cat x.txt"} for n in (1, 2, 1)]
        users = [Workload("", "", "", files, []) for files in inputs]
        store, seen = Store(users), ""
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for workload in users:
                with store.lend(workload):
                    seen += Path("y.txt").read_text()
            self.assertEqual((seen, Path("log").read_text()), ("1\n2\n1\n", "1\n2\n"))
            self.assertEqual(os.listdir(), ["log"])


if __name__ == "__main__":
    unittest.main()
