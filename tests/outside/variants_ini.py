"""Checks our reading of variants.ini against pyffish.

Each section of the file, and each variant that is built into pyffish, is played in seeded games by `zrf debug games`.
pyffish replays them, and must give the same legal moves, positions and results. The games seek rare rules, and the
check fails if a rule that the variants have never comes into play.

    variants_ini.py ZRF INI                  the short check
    variants_ini.py ZRF INI --sweep          more games, with every position compared
    variants_ini.py ZRF INI --only a,b       only these variants, and no demand that every rule occurs
"""

import argparse
import json
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypedDict

import pyffish

Options = dict[str, str]

BUILT_IN = Path(__file__).resolve().parents[2] / "crates/definition/src/formats/fairy/built_in/variants.txt"
POLICIES = ["rare", "sharp", "repeat", "quiet", "perpetual"]
# Moves in a game: enough to reach a limit of fifty after an opening.
MAX_MOVES = 200
# pyffish takes milliseconds for each question, so the short check compares the special positions and one in so many.
STRIDE = 20
# How many positions of a game are compared for each special rule that a move shows.
SAMPLES_PER_FEATURE = 1
# No variant lets a position recur more often.
MAX_RECURRENCES = 5
# Moves that a disagreement lists for each side.
MAX_SHOWN = 12
# Endings that random games from the start hardly ever reach get one more game each, by this policy from this position.
ENDGAMES = {
    "makruk": ("quiet", "4k3/8/8/8/8/8/8/R2K3R w - - 0 1"),
    "cambodian": ("quiet", "4k3/8/8/8/8/8/8/R2K3R w - - 0 1"),
    "asean": ("quiet", "4k3/8/8/8/8/8/8/R2K4 w - - 0 1"),
    "minixiangqi": ("perpetual", "3k3/7/7/7/7/R6/2K4 w - - 0 1"),
    "xiangqi": ("perpetual", "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 0 1"),
}
OFF = ("", "-", "false", "none", "0")


class Step(TypedDict):
    fen: str
    check: bool
    legal: list[str]
    move: str
    features: list[str]


class Game(TypedDict):
    steps: list[Step]
    fen: str
    check: bool
    result: str | None


@dataclass
class Variant:
    name: str
    is_built_in: bool
    # An ini whose last section is the variant.
    text: str
    # With those that it inherits.
    options: Options

    def has(self, key: str) -> bool:
        """Whether an option is switched on, for either side."""
        return any(self.options.get(key + side, "") not in OFF for side in ("", "White", "Black"))


@dataclass
class Report:
    variant: Variant
    refusal: str = ""
    faults: list[str] = field(default_factory=list)
    events: Counter[str] = field(default_factory=Counter)
    games: int = 0
    moves: int = 0
    compared: int = 0


def option(key: str) -> Callable[[Variant], bool]:
    return lambda variant: variant.has(key)


def always(_: Variant) -> bool:
    return True


# Each rule that must come into play, with a test of whether a variant has it.
RULES: dict[str, Callable[[Variant], bool]] = {
    "castling": always,
    "en passant": always,
    "pawn promotion": option("promotionPieceTypes"),
    "piece promotion": option("promotedPieceType"),
    "demotion": option("pieceDemotion"),
    "drop": option("pieceDrops"),
    "promoted drop": option("dropPromoted"),
    "gating": option("seirawanGating"),
    "blast": option("blastOnCapture"),
    "petrifying": option("petrifyOnCaptureTypes"),
    "flip": option("flipEnclosedPieces"),
    "wall": option("wallingRule"),
    "pass": lambda variant: variant.has("pass") or variant.has("passOnStalemate"),
    "checkmate": option("king"),
    "stalemate": always,
    "extinction": option("extinctionValue"),
    "flag": option("flagRegion"),
    "connection": option("connectN"),
    "check count": option("checkCounting"),
    "castling decides": option("castlingWins"),
    "full board": option("adjudicateFullBoard"),
    "double pass": option("pass"),
    "bikjang": option("bikjangRule"),
    "move limit": always,
    "counting rule": option("countingRule"),
    "repetition": always,
    "perpetual check": option("perpetualCheckIllegal"),
}


def sections(text: str) -> Iterator[tuple[str, str, str]]:
    """The name, the parent and the whole text of each section."""
    for section in re.split(r"^(?=\[)", text, flags=re.MULTILINE)[1:]:
        name, _, parent = section[1 : section.index("]")].partition(":")
        yield name, parent, section


def options_in(section: str) -> Options:
    return dict(re.findall(r"(?:^|;) *(\w+) *= *([^;\n]*?) *(?=;|$)", section, flags=re.MULTILINE))


def read_variants(ini: str) -> list[Variant]:
    """Our own table of built-in variants only tells which rules they have. Their names come from pyffish."""
    built_in: dict[str, Options] = {}
    for name, parent, section in sections(BUILT_IN.read_text()):
        built_in[name] = built_in.get(parent, {}) | options_in(section)
    variants = {name: Variant(name, True, f"[mine:{name}]\n", built_in.get(name, {})) for name in pyffish.variants()}
    for name, parent, section in sections(ini):
        inherited = variants.get(parent, Variant("", True, "", {}))
        ancestors = "" if inherited.is_built_in else inherited.text
        variants[name] = Variant(name, False, ancestors + section, inherited.options | options_in(section))
    return list(variants.values())


def verdict(value: int) -> str:
    return "draw" if value == 0 else "win" if value > 0 else "loss"


def difference(ours: Counter[str], theirs: Counter[str]) -> str:
    only_ours, only_theirs = (sorted(moves)[:MAX_SHOWN] for moves in (ours - theirs, theirs - ours))
    return f"only we have {only_ours}, and only they {only_theirs}"


class Judge:
    """Asks pyffish about the positions of one game."""

    def __init__(self, report: Report, game: Game, start: str) -> None:
        self.start = start
        self.report, self.variant, self.game = report, report.variant, game
        self.moves = [step["move"] for step in game["steps"]]
        self.fens = [step["fen"] for step in game["steps"]] + [game["fen"]]
        self.checks = [step["check"] for step in game["steps"]] + [game["check"]]

    def after(self, ply: int) -> tuple[str, str, list[str]]:
        return self.variant.name, self.start, self.moves[:ply]

    def faults(self, stride: int) -> Iterator[str]:
        end = len(self.moves)
        try:
            for ply in self.plies_to_compare(stride):
                yield from self.move_faults(ply)
            for ply in self.plies_that_might_end():
                if pyffish.is_optional_game_end(*self.after(ply))[0]:
                    yield self.at(ply, "only they end the game")
            yield from self.fen_faults(end)
            yield from self.result_faults()
        except (ValueError, SystemError):
            # They have refused a move, and a full comparison shows where.
            yield next(fault for ply in range(end) for fault in self.move_faults(ply))

    def at(self, ply: int, fault: str) -> str:
        return f"{fault}\n    in {self.fens[ply]}\n    after {' '.join(self.moves[:ply])}"

    def plies_to_compare(self, stride: int) -> Iterator[int]:
        seen: Counter[str] = Counter()
        previous: list[str] = []
        for ply, step in enumerate(self.game["steps"]):
            # What a special move has done shows in the position after it.
            marks = step["features"] + ["after " + name for name in previous] + ["check"] * step["check"]
            seen.update(marks)
            if ply % stride == stride // 2 or any(seen[mark] <= SAMPLES_PER_FEATURE for mark in marks):
                yield ply
            previous = step["features"]

    def plies_that_might_end(self) -> Iterator[int]:
        """Where a position recurs for the first few times, and the last before the end."""
        times: Counter[str] = Counter()
        most = 1
        for ply, fen in enumerate(self.fens[:-1]):
            position = " ".join(fen.split()[:2])
            times[position] += 1
            if most < times[position] <= MAX_RECURRENCES or ply == len(self.moves) - 1:
                most = max(most, times[position])
                yield ply

    def move_faults(self, ply: int) -> Iterator[str]:
        self.report.compared += 1
        ours, theirs = Counter(self.game["steps"][ply]["legal"]), Counter(set(pyffish.legal_moves(*self.after(ply))))
        if ours != theirs:
            yield self.at(ply, difference(ours, theirs))

    def fen_faults(self, ply: int) -> Iterator[str]:
        theirs = pyffish.get_fen(*self.after(ply))
        if not is_same_fen(self.variant, self.fens[ply], theirs):
            yield self.at(ply, f"their FEN is {theirs}")

    def result_faults(self) -> Iterator[str]:
        end = len(self.moves)
        is_over, value = pyffish.is_immediate_game_end(*self.after(end))
        ending = self.immediate_ending() if is_over else None
        if not is_over and not pyffish.legal_moves(*self.after(end)):
            value, ending = pyffish.game_result(*self.after(end)), "checkmate" if self.checks[end] else "stalemate"
        if ending is None:
            is_over, value = pyffish.is_optional_game_end(*self.after(end))
            ending = self.optional_ending() if is_over else None
        result = ending and verdict(value)
        if result != self.game["result"]:
            yield self.at(end, f"our result is {self.game['result']}, and theirs {result} ({ending})")
        elif ending:
            self.report.events[ending] += 1

    def immediate_ending(self) -> str:
        """pyffish does not say why a game has ended, so the last moves and the variant's options must tell."""
        has, fen = self.variant.has, self.fens[-1]
        last = [step["features"] for step in self.game["steps"][-2:]]
        candidates = {
            "check count": bool(re.search(r" 0\+|\+0 ", fen)),
            "double pass": last == [["pass"], ["pass"]],
            "full board": has("adjudicateFullBoard") and not re.search(r"\d", fen.split()[0]),
            "bikjang": has("bikjangRule"),
            "castling decides": has("castlingWins"),
            "extinction": has("extinctionValue") and not has("flagRegion") and not has("connectN"),
            "flag": has("flagRegion") and not has("extinctionValue"),
            "connection": not has("extinctionValue") and any(map(has, ["connectN", "collinearN", "connectRegion1"])),
        }
        return next((name for name, fits in candidates.items() if fits), "other immediate ending")

    def optional_ending(self) -> str:
        positions = [fen.split()[:2] for fen in self.fens]
        fields = self.fens[-1].split()
        if fields[3].isdigit() and int(fields[-2]) > int(fields[3]):
            return "counting rule"
        if (
            positions[-1] not in positions[:-1]
            or int(fields[-2]) >= 2 * int(self.variant.options.get("nMoveRule", 50)) > 0
        ):
            return "move limit"
        cycle = self.checks[positions.index(positions[-1]) :]
        is_perpetual = self.variant.has("perpetualCheckIllegal") and (all(cycle[::2]) or all(cycle[1::2]))
        return "perpetual check" if is_perpetual else "repetition"


def is_same_fen(variant: Variant, ours: str, theirs: str) -> bool:
    """Apart from what no rule of the variant reads, which our positions do not hold."""
    (our_board, *our_fields), (their_board, *their_fields) = ours.split(), theirs.split()
    # Where nothing demotes, we write what a piece is and they what it was.
    pattern = re.sub(r"\\\+[a-z]", r"(\g<0>|[a-z])", re.escape(their_board))
    pattern = re.sub(r"\\\+[A-Z]", r"(\g<0>|[A-Z])", pattern)
    # We write a square for en passant after every double step, and they only if it may matter.
    if their_fields[2] == "-" or our_fields[2] in their_fields[2]:
        our_fields[2] = their_fields[2]
    if not their_fields[2].isdigit() and our_fields[-2] == "0" and not counts_moves(variant):
        our_fields[-2] = their_fields[-2]
    return bool(re.fullmatch(pattern, our_board)) and our_fields == their_fields


def counts_moves(variant: Variant) -> bool:
    return variant.options.get("nMoveRule") not in OFF and not variant.has("immobile")


def events_of(step: Step) -> Iterator[str]:
    move = step["move"].split(",")[0]
    for feature in step["features"]:
        if feature != "promotion":
            yield feature
        elif "@" in move:
            yield "promoted drop"
        else:
            yield {"+": "piece promotion", "-": "demotion"}.get(move[-1], "pawn promotion")


def run_zrf(zrf: str, variant: Variant, command: list[str], flags: list[str]) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as file:
        print(variant.text, file=file, flush=True)
        last_section = f"#{len(list(sections(variant.text)))}"
        words = [zrf, *command, file.name, "--variant", last_section, *flags]
        return subprocess.run(words, capture_output=True, text=True, timeout=600, check=False)


def fen_reading_faults(zrf: str, variant: Variant, game: Game) -> Iterator[str]:
    """From their FEN of a position in the middle of the game, we must both find the same moves."""
    fen = pyffish.get_fen(variant.name, "startpos", [step["move"] for step in game["steps"][: len(game["steps"]) // 3]])
    listed = run_zrf(zrf, variant, ["moves"], ["--uci", "--fen", fen])
    ours, theirs = set(listed.stdout.split()), set(pyffish.legal_moves(variant.name, fen, []))
    if ours != theirs:
        yield f"from the FEN {fen} {difference(Counter(ours), Counter(theirs))} {listed.stderr}"


def check(arguments: argparse.Namespace, variant: Variant) -> Report:
    report = Report(variant)
    policies = [word for policy in arguments.policy or POLICIES for word in ("--policy", policy)]
    sizes = ["--games", str(arguments.games), "--steps", str(arguments.moves), "--seed", str(arguments.seed)]
    played = run_zrf(arguments.zrf, variant, ["debug", "games"], ["--history", *policies, *sizes])
    games: list[Game] = [json.loads(line) for line in played.stdout.splitlines()]
    if played.returncode != 0:
        message = " ".join(played.stderr.split("╭")[0].split()).removeprefix("\N{MULTIPLICATION SIGN} ")
        if "is not modelled" not in message:
            report.faults.append(message)
        report.refusal = message
        return report
    starts = ["startpos"] * len(games)
    if variant.name in ENDGAMES:
        policy, fen = ENDGAMES[variant.name]
        flags = ["--history", "--policy", policy, "--fen", fen, "--seed", str(arguments.seed)]
        games.append(json.loads(run_zrf(arguments.zrf, variant, ["debug", "games"], flags).stdout))
        starts.append(fen)
    for game, start in zip(games, starts, strict=True):
        report.games += 1
        report.moves += len(game["steps"])
        fault = next(Judge(report, game, start).faults(arguments.stride), None)
        if fault:
            report.faults.append(fault)
        else:
            report.events.update(event for step in game["steps"] for event in events_of(step))
    if not report.faults:
        report.faults.extend(fen_reading_faults(arguments.zrf, variant, games[0]))
    return report


def check_and_tell(arguments: argparse.Namespace, variant: Variant) -> Report:
    """Prints the first fault at once, since a whole run takes a while."""
    before = os.times()
    report = check(arguments, variant)
    after = os.times()
    if report.faults:
        print(f"DISAGREES {variant.name}: {report.faults[0]}", flush=True)
    if arguments.verbose:
        ours, theirs = after.children_user - before.children_user, after.user - before.user
        print(f"{variant.name}: zrf {ours:.1f} s, pyffish {theirs:.1f} s, {dict(report.events)}", flush=True)
    return report


def is_known_gap(variant: Variant) -> bool:
    """The manual lists these as not modelled: two boards, and a pseudo-royal piece with blasts that leave a wall."""
    leaves_walls = all(map(variant.has, ["extinctionPseudoRoyal", "blastOnCapture", "petrifyOnCaptureTypes"]))
    return bool(pyffish.two_boards(variant.name)) or leaves_walls


def print_summary(reports: list[Report], demands_every_rule: bool) -> bool:
    """Returns whether the check has passed."""
    refused = [report for report in reports if report.refusal]
    for report in refused:
        print(f"not loaded {report.variant.name}: {report.refusal}")

    loaded = [report for report in reports if not report.refusal]
    missing = []
    print(f"\n{'rule':18} {'times':>7} {'variants':>9}")
    for rule, has_rule in RULES.items():
        counts = [report.events[rule] for report in loaded if report.events[rule]]
        print(f"{rule:18} {sum(counts):7} {len(counts):9}")
        if not counts and demands_every_rule and any(has_rule(report.variant) for report in loaded):
            missing.append(rule)
    if missing:
        print("Never occurred:", ", ".join(missing))

    for kind, is_built_in in (("Sections", False), ("Built-in variants", True)):
        group = [report for report in reports if report.variant.is_built_in == is_built_in]
        agreeing = sum(not report.refusal and not report.faults for report in group)
        print(f"{kind}: {agreeing} of {len(group)} load and agree.")
    totals = (sum(getattr(report, name) for report in reports) for name in ("games", "moves", "compared"))
    print("Games: {}. Moves: {}. Positions whose legal moves were compared: {}.".format(*totals))

    is_complete = all(is_known_gap(report.variant) for report in refused)
    return bool(loaded) and is_complete and not missing and not any(report.faults for report in reports)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("zrf")
    parser.add_argument("ini", type=Path)
    parser.add_argument("--sweep", action="store_true", help="play four times the games, and compare every position")
    parser.add_argument("--only", type=lambda names: names.split(","), metavar="NAMES")
    parser.add_argument("--policy", action="append", choices=POLICIES, help="may be repeated; the default is all")
    parser.add_argument("--games", type=int, help="for each variant")
    parser.add_argument("--moves", type=int, default=MAX_MOVES, help="the most in a game")
    parser.add_argument("--stride", type=int, help="compare one position in so many")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="the default is one for each core")
    parser.add_argument("--verbose", action="store_true", help="print each variant's time, and the rules that occurred")
    arguments = parser.parse_args()
    arguments.games = arguments.games or len(POLICIES) * (4 if arguments.sweep else 1)
    arguments.stride = arguments.stride or (1 if arguments.sweep else STRIDE)
    return arguments


def main() -> int:
    arguments = parse_arguments()
    ini = arguments.ini.read_text()
    variants = [variant for variant in read_variants(ini) if not arguments.only or variant.name in arguments.only]
    pyffish.load_variant_config(ini)
    with ProcessPoolExecutor(arguments.jobs, multiprocessing.get_context("fork")) as pool:
        reports = list(pool.map(partial(check_and_tell, arguments), variants))
    return 0 if print_summary(reports, not arguments.only) else 1


if __name__ == "__main__":
    sys.exit(main())
