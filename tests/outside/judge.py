"""Checks our conversions with Fairy-Stockfish and Sjaak II.

Each game is converted, and the other program loads the result. It must then give the same legal moves and
results as our engine gives for the source, along seeded random games.

    judge.py ZRF CORPUS LIST                 judges each distinct game of the list
    judge.py ZRF CORPUS LIST --all           judges the copies too, and marks them anew in the list
    judge.py ZRF CORPUS LIST --find TABLE    first writes the list anew, and then does the same

LIST has a line for each game: its file, its variant and its formats, separated by tabs. A copy converts to the
same texts as an earlier game, apart from names, and has that game in a fourth column.
TABLE is what `zrf convert CORPUS --to native` prints.
"""

import argparse
import itertools
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyffish

SJAAK = "/usr/games/sjaakii"
# Definitions of kinds that no game of the corpus has.
EDGES = Path(__file__).resolve().parent / "edges"
FORMATS = ["fairy-stockfish", "sjaak"]
# A call of pyffish takes milliseconds, so it is asked about only some of the positions.
PYFFISH_STRIDE = 5
VERDICTS = "exact|refused|unproved"
# A file whose default variant takes longer than this and does not convert is not searched for others that do.
SLOW_REFUSAL_SECONDS = 2
# The lines of either format that only name the variant or a piece.
NAME_LINES = re.compile(r"^(\[.*\]|Variant: .*|Piece: .*)$", flags=re.MULTILINE)


class Case(NamedTuple):
    file: str
    variant: str
    formats: str
    copy_of: str = ""

    def __str__(self):
        return f"{self.file} {self.variant}"


class Judgement(NamedTuple):
    # The first fault in each format.
    faults: list[str]
    # The converted texts without their names. None if the game does not convert.
    content: str | None


def run(*command, typed=None):
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=600, check=False)


def differences(step, theirs):
    ours, theirs = set(step["legal"]), set(theirs)
    if ours != theirs:
        yield f"in {step['fen']} only we have {sorted(ours - theirs)}, and only they {sorted(theirs - ours)}"


def fairy_stockfish_result(name, start, moves):
    is_over, value = pyffish.is_immediate_game_end(name, start, moves)
    if not is_over:
        if pyffish.legal_moves(name, start, moves):
            return None
        value = pyffish.game_result(name, start, moves)
    return "draw" if value == 0 else "win" if value > 0 else "loss"


def judge_fairy_stockfish(text, games, number):
    # It keeps the first variant of a name, so each gets a name of its own.
    name = f"judged{number}"
    pyffish.load_variant_config(re.sub(r"^\[.*\]$", f"[{name}]", text, flags=re.MULTILINE))
    start = pyffish.start_fen(name)
    for game in games:
        moves = [step["move"] for step in game["steps"]]
        for ply, step in enumerate(game["steps"]):
            has_en_passant_square = step["fen"].split()[3] != "-"
            if ply % PYFFISH_STRIDE == 0 or has_en_passant_square:
                yield from differences(step, pyffish.legal_moves(name, start, moves[:ply]))
        try:
            board, result = pyffish.get_fen(name, start, moves), fairy_stockfish_result(name, start, moves)
        except ValueError as error:
            yield str(error)
            continue
        if re.split(r"[\[ ]", board)[0] != re.split(r"[\[ ]", game["fen"])[0] or result != game["result"]:
            yield f"we end in {game['fen']} with {game['result']}, and they in {board} with {result}"


def shift_ranks(move, by):
    return re.sub(r"\d+", lambda rank: str(int(rank[0]) + by), move)


def sjaak_result(answer, fen):
    # It also claims draws that no rule of the game knows.
    claims = re.findall(r"^(1-0|0-1|1/2-1/2) \{(?!.*(?:insufficient|repetition|50-move))", answer, flags=re.MULTILINE)
    if not claims or claims[-1] == "1/2-1/2":
        return "draw" if claims or re.search(r"^0 moves", answer, flags=re.MULTILINE) else None
    return "win" if (claims[-1] == "1-0") == (fen.split()[1] == "w") else "loss"


def ask(sjaak, *lines):
    print(*lines, "longmoves", "ping 0", sep="\n", file=sjaak.stdin, flush=True)
    return "".join(itertools.takewhile(lambda line: not line.startswith("pong"), sjaak.stdout))


def as_uci(long, native, onto_partner):
    # A capture en passant has two legs, and so has a castling that a king's step could be taken for.
    return onto_partner if "," in native and long.startswith("O-O") else re.sub(r"[a-z]\d+,[a-z]\d+", "", native)


def play_in_sjaak(sjaak, game, shift):
    answer = ask(sjaak, "force")
    for step in game["steps"]:
        listed = re.findall(r"^ *\d+/ *\d+ +(\S+) +\S+ +(\S+) +(\S+)", answer, flags=re.MULTILINE)
        theirs = {shift_ranks(as_uci(*spellings), -shift): spellings[1] for spellings in listed}
        yield from differences(step, theirs)
        if sjaak_result(answer, step["fen"]):
            yield f"they end the game in {step['fen']}"
        answer = ask(sjaak, theirs[step["move"]])
    if (result := sjaak_result(answer, game["fen"])) != game["result"]:
        yield f"we end in {game['fen']} with {game['result']}, and they with {result}"


def judge_sjaak(text, games, _number):
    name = re.search(r"^Variant: (.*)$", text, flags=re.MULTILINE)[1]
    # On ten ranks it counts from 0.
    shift = -1 if re.search(r"^Board: \d+x10$", text, flags=re.MULTILINE) else 0
    command, pipe = ["timeout", "120", SJAAK, "-xboard"], subprocess.PIPE
    with (
        tempfile.NamedTemporaryFile("w") as file,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as sjaak,
    ):
        print(text, file=file, flush=True)
        try:
            print("xboard", f"load {file.name}", file=sjaak.stdin, sep="\n")
            for game in games:
                print(f"variant {name}", file=sjaak.stdin)
                yield from play_in_sjaak(sjaak, game, shift)
        finally:
            sjaak.terminate()


JUDGES = {"fairy-stockfish": judge_fairy_stockfish, "sjaak": judge_sjaak}


def judge(options, number, case):
    formats = case.formats.split()
    source = [options.corpus / case.file, "--variant", case.variant]
    targets = [word for name in formats for word in ("--to", name)]
    played = run(options.zrf, "debug", "games", *source, *targets, "--games", str(options.games), "--steps", "400")
    if played.returncode != 0:
        return Judgement([f"{case}: {played.stderr}"], None)
    texts, *games = map(json.loads, played.stdout.splitlines())
    first_faults = {name: next(JUDGES[name](texts[name], games, number), None) for name in formats}
    faults = [f"{case}, {name}: {fault}" for name, fault in first_faults.items() if fault]
    return Judgement(faults, NAME_LINES.sub("", "\n".join(texts[name] for name in formats)))


def convertible_variants(options, file):
    formats_by_variant = {}
    for name in FORMATS:
        # The games that are judged have no past, so the rules that need one do not come into them.
        flags = ["--to", name, "--all-variants", "--time", "10", "--ignore", "repetition,move-limit"]
        notes = run(options.zrf, "convert", options.corpus / file, *flags).stderr
        for number, verdict in enumerate(re.findall(f"^({VERDICTS}) ", notes, flags=re.MULTILINE), start=1):
            if verdict == "exact":
                formats_by_variant.setdefault(number, []).append(name)
    return [Case(file, f"#{number}", " ".join(formats)) for number, formats in sorted(formats_by_variant.items())]


def find_cases(options, pool):
    rows = re.findall(rf"^(.*?) +({VERDICTS}) +([\d.]+) s", options.find.read_text(), flags=re.MULTILINE)
    files = [file for file, verdict, seconds in rows if verdict == "exact" or float(seconds) <= SLOW_REFUSAL_SECONDS]
    return [case for cases in pool.map(partial(convertible_variants, options), files) for case in cases]


def with_copies_marked(cases, judgements):
    originals = {}
    for case, judgement in zip(cases, judgements, strict=True):
        original = case if judgement.content is None else originals.setdefault(judgement.content, case)
        yield case._replace(copy_of="" if original is case else str(original))


def read_list(path):
    return [Case(*line.split("\t")) for line in path.read_text().splitlines()]


def write_list(path, cases):
    path.write_text("".join("\t".join(filter(None, case)) + "\n" for case in cases))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("zrf")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("list", type=Path)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--find", type=Path, metavar="TABLE")
    parser.add_argument("--games", type=int, default=2)
    options = parser.parse_args()
    is_full_sweep = options.all or options.find

    with ProcessPoolExecutor() as pool:
        listed = find_cases(options, pool) if options.find else read_list(options.list)
        chosen = [case for case in listed if is_full_sweep or not case.copy_of]
        cases = chosen + [Case(str(file), "#1", " ".join(FORMATS)) for file in sorted(EDGES.glob("*.toml"))]
        judgements = list(pool.map(partial(judge, options), itertools.count(), cases))
    if is_full_sweep:
        write_list(options.list, with_copies_marked(listed, judgements[: len(listed)]))

    faults = [fault for judgement in judgements for fault in judgement.faults]
    counts = ", ".join(f"{sum(name in case.formats for case in cases)} by {name}" for name in FORMATS)
    skipped = len(listed) - len(chosen)
    print(*faults, f"Games judged: {counts}. Copies skipped: {skipped}. Faults: {len(faults)}.", sep="\n")
    return 1 if faults or not chosen else 0


if __name__ == "__main__":
    sys.exit(main())
