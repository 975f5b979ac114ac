"""Exports a game, runs the file in each way that it can be, and checks what it says by the plain rules."""

import runpy
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

from plain_rules import solve

HERE = Path(__file__).parent
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wundef", "-Werror"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
OVER, NOT_COVERED = -1, -2

Report = namedtuple(
    "Report", "outcome remoteness easy medium hard perfect beginner sees_end hint is_start places options"
)


def run(*command, **settings):
    done = subprocess.run(command, capture_output=True, text=True, timeout=900, check=False, **settings)
    assert done.returncode == 0, done.stderr + done.stdout[-1000:]
    return done


class Exported:
    def __init__(self, folder, position, options, rules, start):
        self.folder, self.arguments = folder, [position, *options.split()]
        self.is_misere = "--misere" in options or ("notakto" in position and "--normal" not in options)
        self.options, self.results = solve(rules, start, self.is_misere)
        self.start = start
        module = runpy.run_path(self.write("micropython"))
        self.has_remoteness = "remoteness" in module
        # What stands on the places of each of the file's positions.
        self.places, unseen = {}, [module["START"]]
        while unseen:
            number = unseen.pop()
            if number not in self.places:
                self.places[number] = tuple(module["at"](number, place) for place in range(module["PLACES"]))
                unseen += module["moves"](number)
        assert sorted(self.places.values()) == sorted(self.options)

    def write(self, form):
        path = self.folder / ("game.py" if form == "micropython" else "game.h")
        run("grundy", "export", *self.arguments, "--format", form, "--name", "game", "--output", path)
        return path

    def compile(self, form, compiler, *flags, source="report.c"):
        self.write(form)
        program, defined = self.folder / "program", ["-DHAS_REMOTENESS"] * self.has_remoteness
        run(*compiler.split(), *WARNINGS, *defined, "-I", self.folder, HERE / source, *flags, "-o", program)
        return program

    def command(self, way):
        if way == "c":
            return [self.compile("c", "cc -std=c99 -O1", *SANITIZERS)]
        if way == "c++":
            return [self.compile("arduino", "c++ -std=c++11 -xc++")]
        if way == "cpython":
            return [sys.executable, HERE / "report.py"]
        if way == "micropython":
            return ["micropython", "-X", "heapsize=64K", HERE / "report.py"]
        return ["simulate", way, self.compile("arduino", f"avr-gcc -mmcu={way} -std=gnu99 -Os")]

    def check(self, way, most=None):
        """Checks every position, or about `most` of them, evenly spread. Gives what went to standard error."""
        numbers = list(self.places)[:: 1 + len(self.places) // most if most else 1]
        done = run(*self.command(way), input="".join(f"{it}\n" for it in numbers), cwd=self.folder)
        reports = {}
        for number, line in zip(numbers, done.stdout.splitlines(), strict=True):
            words, end = [int(word) for word in line.split()], 10 + len(self.start)
            report = Report(*words[:10], tuple(words[10:end]), [self.places[it] for it in words[end:]])
            assert report.places == self.places[number]
            self.check_report(report)
            reports[report.places] = report
        if not most:
            self.check_play(reports)
        return done.stderr

    def check_report(self, report, is_faced=False):
        outcome, remoteness = self.results[report.places]
        assert report.is_start == (report.places == self.start)
        assert sorted(report.options) == sorted(self.options[report.places])
        unsure = [NOT_COVERED] * ("--strategy" in self.arguments)
        assert report.outcome in ["PND".index(outcome), *unsure], report
        if self.has_remoteness:
            assert report.remoteness in [-1 if remoteness is None else remoteness, *unsure], report
        moves = range(len(report.options)) or [OVER]
        for move in report.easy, report.medium, report.hard, report.perfect, report.hint:
            assert move in [*moves, *unsure], report
            # None of these misses a win at once.
            if move >= 0 and (outcome, remoteness) == ("N", 1 + self.is_misere):
                assert self.results[report.options[move]] == ("P", remoteness - 1), report
            # Nor does it end the game against itself, if it can help it.
            if move >= 0 and self.is_misere and not self.options[report.options[move]]:
                assert not any(self.options[option] for option in report.options), report
        self.check_handicaps(report)
        for move in report.perfect, report.hint:
            if move >= 0:
                left, further = self.results[report.options[move]]
                assert left == {"N": "P", "P": "N", "D": "D"}[outcome], report
                # A strategy has the soonest win and the longest loss only on the toy's own turns.
                if self.has_remoteness and outcome != "D" and (is_faced or not unsure):
                    assert further == remoteness - 1, report

    def check_handicaps(self, report):
        def haste(option):
            """2 for a move that loses at once, and 1 for one that wins at once."""
            if self.is_misere and not self.options[option]:
                return 2
            return int(self.results[option] == ("P", int(self.is_misere)))

        if report.options:
            assert haste(report.options[report.beginner]) == min(map(haste, report.options)), report
        after_two = [left for option in report.options for left in self.options[option]]
        if not any(self.options[left] for left in after_two):
            assert report.sees_end, report
        elif after_two and all(self.options[left] for left in after_two):
            assert not report.sees_end, report

    def check_play(self, reports):
        """The toy has a reply to every line of the human's."""
        sides = self.arguments[self.arguments.index("--strategy") + 1] if "--strategy" in self.arguments else "either"
        faced = [self.start] * (sides != "second") + self.options[self.start] * (sides != "first")
        seen = set(faced)
        for position in faced:
            report = reports[position]
            assert NOT_COVERED not in (report.perfect, report.outcome), report
            self.check_report(report, is_faced=True)
            outcome, remoteness = self.results[position]
            if "--strategy" in self.arguments and outcome == "P" and remoteness > 3:
                _, human_needs = self.results[report.options[report.perfect]]
                assert human_needs > 2, report
            if report.options:
                assert reports[report.options[report.perfect]].remoteness != NOT_COVERED, report
                new = set(self.options[report.options[report.perfect]]) - seen
                seen |= new
                faced += new
