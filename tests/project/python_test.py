"""The installed Python package. It writes files in the current folder."""
import io
import multiprocessing
import os
import pickle
import signal
import subprocess
import threading
import time
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import grundy
import numpy
import pandas

PROBLEMS = Path(__file__).parents[2] / "data/problems"
ROWS = numpy.random.default_rng(1).integers(0, 120, (60_000, 10))
SHARED = grundy.Game("sub:2,5", threads=2)


def count_wins(_=None):
    return int(SHARED.solve_many(ROWS).sum())


class Packages(unittest.TestCase):
    def setUp(self):
        Path("odd.game").write_text('game sub:1\nread n in 1..99\nput n\nanswer "1" "0"\n')
        self.game = grundy.Game("problem:odd.game")
        self.enterContext(warnings.catch_warnings(action="ignore", category=grundy.Note))

    def test_its_validator_runs_alone(self):
        report = self.game.package(
            "odd", lambda text: str(int(text) % 2), samples=[b"7\n"], tests=3
        )
        self.assertIn("grundy answered 3, and the solution agrees", report)
        self.assertEqual(Path("odd/data/sample/01.ans").read_text(), "1\n")
        for text, status in (b"99\n", 42), (b"100\n", 43):
            ran = subprocess.run(
                "odd/input_validators/validate/run", input=text, env={}, capture_output=True
            )
            self.assertEqual(ran.returncode, status)
        self.assertIn("agrees", self.game.package("awk", ["awk", "{ print $1 % 2 }"], runs=3))

    def test_a_failing_solution_leaves_nothing(self):
        with self.assertRaisesRegex(grundy.InputError, "the solution fails"):
            self.game.package("bad", lambda _: "1")
        with self.assertRaisesRegex(grundy.InputError, "timed out"):
            self.game.package("bad", ["sleep", "9"], timeout=0.05)
        with self.assertRaises(ZeroDivisionError):
            self.game.package("bad", lambda _: str(1 // 0))
        self.assertEqual([*Path().glob("bad"), *Path().glob(".grundy-*")], [])


class Answers(unittest.TestCase):
    def test_positions_of_any_size(self):
        self.assertEqual(SHARED.solve(7, 2), grundy.Solution(True, 1, (1, 5)))
        self.assertEqual(SHARED.solve(7 * 10**6000, numpy.int8(2)).move, (1, 5))
        self.assertEqual(SHARED.solve(), grundy.Solution(False, 0, None))
        self.assertEqual(grundy.Game("nim").moves(1, 1, 1), [(1, 1), (2, 1), (3, 1)])
        self.assertEqual(grundy.Game("wand").solve(0, 0, 0, 4).move, (0, 0, 0, -4))
        self.assertEqual(
            grundy.Game("nim", misere=True).solve(0), grundy.Solution(True, None, None)
        )

    def test_counts(self):
        self.assertEqual(SHARED.count(13, first=7), grundy.Count(7, 4, 3))
        wand = grundy.Game("wand")
        self.assertEqual(wand.count(10**9).losses, 333333334666666668833333335000000000)
        self.assertEqual(wand.count(9, slice="x,y,0,0").positions, 100)
        nim = grundy.Game("nim")
        self.assertEqual(nim.count(3, heaps=100, modulo=1009).losses, pow(4, 99, 1009))
        self.assertRaises(grundy.OutOfReach, nim.count, 3, heaps=100)
        self.assertRaises(grundy.InputError, nim.count, -1)

    def test_proofs(self):
        mark = grundy.Game("move x -> x - 1\nmove x -> x / 2 if x > 0")
        self.assertEqual(mark.prove("mark.json"), grundy.Proof("grundy", "automaton", 2, 10))
        self.assertIn('"version": 3', Path("mark.json").read_text())
        self.assertIn("digraph", mark.prove(format="dot").text)
        self.assertEqual(SHARED.prove(), grundy.Proof("grundy", "period", preperiod=0, period=7))
        self.assertEqual(grundy.Game("wythoff").prove(), grundy.Proof("outcome", "theorem"))
        unproved = grundy.Game("wythoff").prove("none.json", print="grundy")
        self.assertFalse(unproved or Path("none.json").exists())
        self.assertEqual(unproved.reason, "only the outcomes have a theorem")
        self.assertRaises(grundy.InputError, SHARED.prove, print="move")

    def test_tables_and_periods(self):
        self.assertEqual(SHARED.table(7).tolist(), [0, 0, 1, 1, 0, 2, 1, 0])
        self.assertEqual(
            grundy.Game("wythoff").table(2).tolist(), [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
        )
        self.assertEqual(grundy.Game("nim", misere=True).table(2).tolist(), [True, False, True])
        self.assertEqual(grundy.Game("kayles").period(), grundy.Period(True, 71, 12, None))
        self.assertEqual(grundy.Game("wand").period(outcomes=True).proved, True)
        self.assertEqual(grundy.Game("officers", max_heap=99).period().searched_to, 99)

    def test_many_positions_in_any_array(self):
        wanted = numpy.bitwise_xor.reduce(SHARED.table(120)[ROWS], axis=1) != 0
        for kind in ("i8", "u8", "i4", "u2", "i1", ">i4"):
            self.assertTrue((SHARED.solve_many(ROWS.astype(kind)) == wanted).all(), kind)
        self.assertTrue((SHARED.solve_many(numpy.asfortranarray(ROWS)[::2]) == wanted[::2]).all())
        self.assertEqual(SHARED.solve_many([0, 2]).tolist(), [False, True])
        self.assertEqual(SHARED.solve_many([]).dtype, bool)
        for text, width, misere in (
            ("wand", 4, False),
            ("kayles", 3, True),
            ("euclid", 2, False),
            ("officers", 1, False),
            ("nim", 2, True),
        ):
            game, rows = grundy.Game(text, misere=misere), ROWS[:200, :width] // 9
            self.assertEqual(game.solve_many(rows).tolist(), [game.solve(*r).wins for r in rows])

    def test_many_positions_in_a_data_frame(self):
        nim, frame = grundy.Game("nim"), pandas.DataFrame({"mask": [1, 5], "b": [2, 5]})
        for rows in (frame, frame.astype("Int64"), frame.astype({"b": "u8"})):
            self.assertEqual(nim.solve_many(rows).tolist(), [True, False])
        self.assertEqual(nim.solve_many(frame["b"] - 2).tolist(), [False, True])
        close = (frame * 0 + [2**62, 2**62 + 1]).astype({"b": "u8"})
        self.assertEqual(nim.solve_many(close).tolist(), [True, True])
        for rows in (frame / 2, -frame, frame.astype("Int64").where(frame > 1)):
            self.assertRaises(grundy.InputError, nim.solve_many, rows)

    def test_the_items_of_a_list_stay_as_they_are(self):
        for words in (("Yes, I", "No"), [b"Yes, I", b"No"], numpy.array(["Yes, I", "No"])):
            self.assertEqual(SHARED.eval_file(b"7 2\n2 2\n", words=words), "Yes, I\nNo\n")
        self.assertEqual(SHARED.eval_file(b"7 2\n", words=b"y,n"), "y\n")
        self.assertEqual(SHARED.eval_file(b"7 2 2\n", columns=(2, 3)), "0\n")
        for options in (
            {"words": ("y,n",)},
            {"words": ("y\nn", "d")},
            {"words": {"y", "n"}},
            {"columns": ("1,2",)},
            {"cache": ("a", "b")},
            {"seed": (1, 2)},
        ):
            self.assertRaises(grundy.InputError, grundy.Game, "nim", **options)

    def test_files(self):
        Path("in.txt").write_text("a,b\n7,2\n2,2\n")
        with self.assertWarnsRegex(grundy.Note, "a,b"):
            self.assertEqual(SHARED.eval_file("in.txt", words=("y", "n")), "y\nn\n")
        Path("out.txt").touch()
        Path("out.txt").chmod(0o600)
        SHARED.eval_file(b"7 2\n", output=Path("out.txt"), print="move")
        self.assertEqual(Path("out.txt").stat().st_mode & 0o777, 0o600)
        self.assertEqual(Path("out.txt").read_text(), "1 5\n")
        problem = grundy.Game(f"problem:{PROBLEMS}/nim.game")
        test = problem.generate(scale=9, losing=0.5).encode()
        self.assertTrue(problem.validate(test))
        self.assertFalse(problem.validate(test + b" "))
        self.assertRaises(grundy.InputError, problem.validate)
        self.assertTrue(problem.check(test, problem.eval_file(test).encode()))
        self.assertIn("no answer", problem.check(test, b"").text)


class Outputs(unittest.TestCase):
    def test_no_file_that_is_read_is_replaced(self):
        Path("q").write_text("7 2\n")
        Path("set").write_text("2 5 7\n")
        Path("p.game").write_text('game sub:@set\nread a, b\nput a, b\nanswer "W" "L"\n')
        os.symlink("q", "link")
        plain, problem = grundy.Game("sub:@set"), grundy.Game("problem:p.game")
        with open("q", "ab") as appended:
            for call, *arguments in (
                (plain.eval_file, "q", "q"),
                (plain.eval_file, "q", Path("link")),
                (plain.eval_file, "q", appended),
                (plain.eval_file, "q", "set"),
                (plain.generate, "set"),
                (problem.eval_file, "q", "set"),
                (problem.generate, "p.game"),
            ):
                self.assertRaisesRegex(grundy.InputError, "both an input", call, *arguments)
        self.assertEqual(Path("q").read_text() + Path("set").read_text(), "7 2\n2 5 7\n")
        self.assertEqual(list(Path().glob(".grundy-*")), [])

    def test_a_path_that_names_a_descriptor_is_written_through_it(self):
        Path("log").write_text("earlier\n")
        with open("log", "ab") as log:
            SHARED.eval_file(b"7 2\n", f"/dev/fd/{log.fileno()}")
        self.assertEqual(Path("log").read_text(), "earlier\n1\n")

    def test_a_write_may_take_a_part_or_give_no_count(self):
        for step, count in ((None, None), (None, True), (1, 1)):
            taken = []
            output = SimpleNamespace(write=lambda text: taken.append(text[:step]) or count)
            SHARED.eval_file(b"7 2\n2 2\n", output)
            self.assertEqual(b"".join(taken), b"1\n0\n")
        stuck = SimpleNamespace(write=lambda text: 0)
        self.assertRaises(grundy.SystemFailure, SHARED.eval_file, b"7 2\n", stuck)

    def test_a_full_pipe_that_does_not_block_gets_every_byte(self):
        reading, writing = os.pipe()
        os.set_blocking(writing, False)
        with open(reading, "rb") as source, ThreadPoolExecutor() as pool:
            text = pool.submit(source.read)
            with open(writing, "wb", buffering=0) as output:
                SHARED.eval_file(b"7 2\n" * 200_000, output)
            self.assertEqual(text.result(), b"1\n" * 200_000)


class Errors(unittest.TestCase):
    def test_a_file_has_its_line_and_column_and_the_old_output_stays(self):
        Path("out.txt").write_text("old")
        with self.assertRaises(grundy.InputError) as caught:
            SHARED.eval_file(b"7 2\n3 x\n", output="out.txt")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.line, error.column, Path("out.txt").read_text()), (2, 3, "old"))

    def test_bad_numbers_are_never_answered(self):
        for kind in ("i8", "i1"):
            rows = ROWS.astype(kind)
            rows[54_321, 3] = -1
            self.assertRaisesRegex(ValueError, "row 54322", SHARED.solve_many, rows)
        self.assertEqual(SHARED.solve_many([2**63 + 1, 0]).tolist(), [True, False])
        for rows in (
            [[1.5]],
            [[2**64, 1]],
            [[True]],
            5,
            [[1, 2], [3]],
            numpy.ma.array([2], mask=[1]),
        ):
            self.assertRaises(grundy.InputError, SHARED.solve_many, rows)
        self.assertRaises(grundy.InputError, SHARED.solve, -1)
        self.assertRaises(TypeError, SHARED.solve, 1.0)
        self.assertRaises(grundy.InputError, grundy.Game("wand").solve_many, [[1, 2, 3]])

    def test_each_status_has_its_class(self):
        self.assertRaises(grundy.InputError, grundy.Game, "nim\0x")
        self.assertRaises(grundy.InputError, grundy.Game, "nim", thread=2)
        self.assertRaises(grundy.InputError, grundy.Game, "nim", cache=False)
        self.assertRaises(grundy.SystemFailure, SHARED.eval_file, b"1 2", output="no/out.txt")
        self.assertRaises(grundy.OutOfReach, grundy.Game("officers", max_heap=9).table, 10)
        self.assertRaises(OSError, SHARED.eval_file, "missing.txt")
        with self.assertRaises(io.UnsupportedOperation), open(__file__, "rb") as file:
            SHARED.eval_file(b"7 2", output=file)


class Processes(unittest.TestCase):
    def test_ctrl_c_from_a_running_thread_stops_it_and_the_game_stays_usable(self):
        # A background job inherits an ignored SIGINT, and Python then sets no handler.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        game = grundy.Game("octal:0.007", max_heap=10**9)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        self.assertRaises(KeyboardInterrupt, game.solve, 10**9)
        self.assertEqual(game.table(300).tolist(), grundy.Game("octal:0.007").table(300).tolist())

    def test_ctrl_c_ends_each_kind_of_long_call(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        loop = 'repeat n\n  repeat n\n    require n > 0\n  end\nend\nput n\nanswer "a" "b"\n'
        Path("loop.game").write_text("game nim\nread n in 1e9..1e9\n" + loop)
        Path("slow.rules").write_text("move x -> i, x - i for i in 1..x / 2 if (i * x) % 7 != 3\n")
        calls = [
            ("rules:slow.rules", lambda game: game.solve(10**7)),
            ("rules:slow.rules", lambda game: game.table(10**7)),
            ("rules:slow.rules", lambda game: game.solve_many([10**7])),
            ("rules:slow.rules", lambda game: game.eval_file(b"10000000 1\n")),
            ("octal:0.007", lambda game: game.period()),
            ("nim", lambda game: game.generate(os.devnull, queries=10**15)),
            ("nim", lambda game: game.generate(os.devnull, size="100T")),
            ("nim", lambda game: game.generate(os.devnull, size="100T", heaps=10**12)),
            ("nim", lambda game: game.generate(os.devnull, queries=1, heaps=10**12)),
            ("sub:2", lambda game: game.generate(os.devnull, queries=1, heaps=1, digits=10**12)),
            ("judge:set-nim", lambda game: game.generate(os.devnull, size="100T")),
            ("problem:loop.game", lambda game: game.eval_file(b"1000000000\n")),
            ("problem:loop.game", lambda game: game.check(b"1000000000\n", b"1\n")),
            ("problem:loop.game", lambda game: game.validate(b"1000000000\n")),
            ("problem:loop.game", lambda game: game.generate()),
        ]
        for index, (text, call) in enumerate(calls):
            with self.subTest(index=index, game=text):
                game = grundy.Game(text, max_heap=10**9)
                timer = threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT))
                with self.assertRaises(KeyboardInterrupt):
                    try:
                        timer.start()
                        call(game)
                    finally:
                        timer.cancel()
                # Python gives up waiting for a call that goes on, and raises all the same.
                self.assertEqual(game._opened.calls, set())

    def test_fork_after_threads_have_run(self):
        wanted = count_wins()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            self.assertEqual(pool.map_async(count_wins, range(3)).get(60), [wanted] * 3)
        self.assertEqual(pickle.loads(pickle.dumps(SHARED)).solve(7, 2), SHARED.solve(7, 2))

    def test_fork_while_another_thread_grows_the_table(self):
        game = grundy.Game("officers")
        grower = threading.Thread(target=game.table, args=(60_000,))
        grower.start()
        time.sleep(0.05)
        child = multiprocessing.get_context("fork").Process(target=game.solve, args=(70,))
        child.start()
        child.join(60)
        child.kill()
        grower.join()
        self.assertEqual(child.exitcode, 0)


unittest.main()
