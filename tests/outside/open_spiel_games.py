"""Checks the samples Hex, Reversi, Amazons, Go and Oware against OpenSpiel's implementations.

    open_spiel_games.py ZRF [--scale N] [--seed N]

Our engine plays seeded random games. At every step OpenSpiel must have the same board and the same legal moves, and at
the end the same result. The rare rules are counted, and the check fails if one of them never came up.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar, TypedDict

import pyspiel

SAMPLES = Path(__file__).resolve().parents[2] / "zrf-samples" / "native"
MOST_STEPS = 1000

# The owner and type on each occupied square.
Board = dict[str, list[str]]
Move = TypedDict("Move", {"from": str | None, "to": str | None, "affected": list[str]})
# pyspiel has no type stubs.
State = Any


class Step(TypedDict):
    board: Board
    legal: list[Move]
    played: int


class Playout(TypedDict):
    steps: list[Step]
    board: Board
    result: str | None
    repeated: bool


class Disagreement(Exception):
    """The two programs differ."""


def require_equal(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"{what}: we have {ours}, and OpenSpiel {theirs}")


class Game:
    """One sample, and how it maps to OpenSpiel's game. By default that is a grid, with an action for each square."""

    sample: str
    theirs: str
    games: int
    players: tuple[str, str]
    rare_rules: tuple[str, ...]
    size: int
    files = "abcdefghijk"
    # What a character of OpenSpiel's diagram stands for.
    symbols: ClassVar[dict[str, str]]

    def __init__(self) -> None:
        self.seen: Counter[str] = Counter()

    def index(self, square: str | None) -> int:
        if square is None:
            return self.size * self.size
        return (int(square[1:]) - 1) * self.size + self.files.index(square[0])

    def actions(self, move: Move) -> tuple[int, ...]:
        """The actions of OpenSpiel that make up one of our steps."""
        return (self.index(move["to"]),)

    def their_moves(self, state: State) -> set[tuple[int, ...]]:
        return {(action,) for action in state.legal_actions()}

    def diagram(self, state: State) -> str:
        """One character for each square, in the order of the actions."""
        raise NotImplementedError

    def compare_boards(self, board: Board, state: State) -> None:
        theirs = {index: self.symbols[char] for index, char in enumerate(self.diagram(state)) if char in self.symbols}
        require_equal("the board", {self.index(square): owner for square, (owner, _) in board.items()}, theirs)

    def rules_in(self, step: Step, previous: Step | None) -> Iterator[str]:
        """The rare rules that a step shows."""
        yield from ()

    def is_cut_short(self, state: State, previous: Step | None) -> bool:
        """Whether OpenSpiel has ended the game by a rule that the sample does not claim to have."""
        return False

    def check(self, playout: Playout) -> None:
        state, previous = pyspiel.load_game(self.theirs).new_initial_state(), None
        for step in playout["steps"]:
            if self.is_cut_short(state, previous):
                return
            self.compare_boards(step["board"], state)
            require_equal("the moves", {self.actions(move) for move in step["legal"]}, self.their_moves(state))
            self.seen.update(["steps", *self.rules_in(step, previous)])
            for action in self.actions(step["legal"][step["played"]]):
                state.apply_action(action)
            previous = step
        self.compare_results(playout, state)

    def compare_results(self, playout: Playout, state: State) -> None:
        theirs = None
        if state.is_terminal():
            first = state.returns()[0]
            theirs = "draw" if first == 0 else f"{self.players[0 if first > 0 else 1]} wins"
        require_equal("the result", playout["result"], theirs)
        self.seen[theirs or "unfinished"] += 1


class Hex(Game):
    sample, theirs, games, size = "hex.toml", "hex(board_size=11)", 20, 11
    players = ("Red", "Blue")
    rare_rules = ("Red wins", "Blue wins")
    symbols: ClassVar = {"x": "Red", "o": "Blue"}

    def diagram(self, state: State) -> str:
        return "".join(str(state).split())


class Reversi(Game):
    sample, theirs, games, size = "reversi.toml", "othello", 100, 8
    players = ("Black", "White")
    rare_rules = ("pass", "five or more flips", "draw", "Black wins", "White wins")
    symbols: ClassVar = {"x": "Black", "o": "White"}

    def diagram(self, state: State) -> str:
        rows = [line.split() for line in str(state).splitlines()]
        return "".join("".join(row[1:-1]) for row in rows if row and row[0].isdigit())

    def rules_in(self, step: Step, previous: Step | None) -> Iterator[str]:
        move = step["legal"][step["played"]]
        if move["to"] is None:
            yield "pass"
        if len(move["affected"]) >= 5:
            yield "five or more flips"


class Amazons(Game):
    sample, theirs, games, size = "amazons.toml", "amazons(board_size=10)", 10, 10
    players = ("White", "Black")
    rare_rules = ("arrow onto the square just left", "White wins", "Black wins")
    symbols: ClassVar = {"X": "White", "O": "Black", "#": "neutral"}

    def index(self, square: str | None) -> int:
        # OpenSpiel counts its rows from the top.
        row, column = divmod(super().index(square), self.size)
        return (self.size - 1 - row) * self.size + column

    def actions(self, move: Move) -> tuple[int, ...]:
        if move["affected"]:
            return (self.index(move["affected"][0]),)
        return (self.index(move["from"]), self.index(move["to"]))

    def their_moves(self, state: State) -> set[tuple[int, ...]]:
        # There a move is three actions: the amazon, its target and the arrow's.
        if len(state.history()) % 3 != 0:
            return super().their_moves(state)
        return {(first, second) for first in state.legal_actions() for second in state.child(first).legal_actions()}

    def diagram(self, state: State) -> str:
        return "".join(str(state).split())

    def rules_in(self, step: Step, previous: Step | None) -> Iterator[str]:
        if previous and step["legal"][step["played"]]["affected"] == [previous["legal"][previous["played"]]["from"]]:
            yield "arrow onto the square just left"


class Go(Game):
    sample, theirs, games, size = "go.toml", f"go(board_size=9,komi=7.5,max_game_length={2 * MOST_STEPS})", 40, 9
    files = "abcdefghj"
    players = ("Black", "White")
    rare_rules = ("capture of a group", "suicide refused", "ko refused", "Black wins", "White wins")
    symbols: ClassVar = {"X": "Black", "O": "White"}

    def diagram(self, state: State) -> str:
        rows = [line.split() for line in str(state).splitlines()]
        return "".join(row[1] for row in reversed(rows) if row and row[0].isdigit())

    def rules_in(self, step: Step, previous: Step | None) -> Iterator[str]:
        if len(step["legal"][step["played"]]["affected"]) > 1:
            yield "capture of a group"
        points = {f"{file}{rank + 1}" for file in self.files for rank in range(self.size)}
        for point in points - step["board"].keys() - {move["to"] for move in step["legal"]}:
            was_just_emptied = previous and previous["legal"][previous["played"]]["affected"] == [point]
            yield "ko refused" if was_just_emptied else "suicide refused"

    def is_cut_short(self, state: State, previous: Step | None) -> bool:
        # It calls a draw as soon as any board comes again, where the sample waits for the third time.
        was_pass = previous and previous["legal"][previous["played"]]["to"] is None
        if not state.is_terminal() or was_pass or state.returns()[0] != 0:
            return False
        self.seen["cut short by OpenSpiel's superko"] += 1
        return True


class Oware(Game):
    sample, theirs, games = "oware.toml", "oware", 400
    players = ("South", "North")
    rare_rules = ("lap", "capture of a run", "grand slam", "must feed", "repetition", "draw", "South wins", "North wins")
    pits = ("a1", "b1", "c1", "d1", "e1", "f1", "f2", "e2", "d2", "c2", "b2", "a2")
    row = len(pits) // 2

    @staticmethod
    def seeds(board: Board, square: str) -> int:
        _, _, height = board[square][1].partition("-") if square in board else ("", "", "0")
        return int(height or 1)

    def actions(self, move: Move) -> tuple[int, ...]:
        return (self.pits.index(move["from"]) % self.row,)

    def compare_boards(self, board: Board, state: State) -> None:
        ours = [self.seeds(board, square) for square in ("store1", "store2", *self.pits)]
        require_equal("the seeds", ours, [int(word) for word in state.observation_string(0).split()[1:] if word != "|"])

    def rules_in(self, step: Step, previous: Step | None) -> Iterator[str]:
        move, seeds = step["legal"][step["played"]], [self.seeds(step["board"], pit) for pit in self.pits]
        origin = self.pits.index(move["from"])
        own = range(origin - origin % self.row, origin - origin % self.row + self.row)
        if len(step["legal"]) < sum(seeds[pit] > 0 for pit in own):
            yield "must feed"
        if seeds[origin] >= len(self.pits):
            yield "lap"
            return
        sown = [(origin + count) % len(self.pits) for count in range(seeds[origin], 0, -1)]
        capturable = [pit not in own and seeds[pit] in (1, 2) for pit in sown]
        has_captured = any(square.startswith("store") for square in move["affected"])
        if capturable[0] and not has_captured:
            yield "grand slam"
        if has_captured and capturable[:2] == [True, True]:
            yield "capture of a run"

    def compare_results(self, playout: Playout, state: State) -> None:
        super().compare_results(playout, state)
        self.seen["repetition"] += playout["repeated"]


def playouts(zrf: str, game: Game, count: int, seed: int) -> list[Playout]:
    options = ["--games", str(count), "--steps", str(MOST_STEPS), "--seed", str(seed)]
    command = [zrf, "debug", "playouts", str(SAMPLES / game.sample), *options]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=3600, check=True).stdout.splitlines()
    return [json.loads(line) for line in lines]


def faults_of(zrf: str, game: Game, count: int, seed: int) -> Iterator[str]:
    for number, playout in enumerate(playouts(zrf, game, count, seed), start=1):
        try:
            game.check(playout)
        except Disagreement as disagreement:
            yield f"game {number}: {disagreement}"
            return
    yield from (f"`{rule}` never came up" for rule in game.rare_rules if game.seen[rule] == 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("zrf")
    parser.add_argument("--scale", type=int, default=1, help="play so many times the usual number of games")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    has_failed = False
    for game in (Hex(), Reversi(), Amazons(), Go(), Oware()):
        count = game.games * arguments.scale
        for fault in faults_of(arguments.zrf, game, count, arguments.seed):
            print(f"{game.sample}: {fault}", file=sys.stderr)
            has_failed = True
        print(f"{game.sample}: {count} games, " + ", ".join(f"{n} {rule}" for rule, n in sorted(game.seen.items())))
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
