"""Has Fairy-Stockfish and Sjaak II judge our conversions.

Each game is converted, and the other program loads the result. It must then give the same legal moves and
results as our engine gives for the source, along seeded random games.

    judge.py ZRF CORPUS LIST                 judges the games of the list
    judge.py ZRF CORPUS LIST --find TABLE    first writes the list anew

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
from pathlib import Path

import pyffish

SJAAK = "/usr/games/sjaakii"
# Definitions of kinds that no game of the corpus has.
EDGES = Path(__file__).resolve().parent / "edges"
FORMATS = ["fairy-stockfish", "sjaak"]
# A call of pyffish takes milliseconds, so it is asked about only some of the positions.
PYFFISH_STRIDE = 5
VERDICTS = "exact|refused|unproved"
# A file whose default variant takes longer than this and does not convert is not searched for others that do.
HOPELESS_SECONDS = 2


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
        for at, step in enumerate(game["steps"]):
            if at % PYFFISH_STRIDE == 0 or step["fen"].split()[3] != "-":
                yield from differences(step, pyffish.legal_moves(name, start, moves[:at]))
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


def as_uci(long, own, onto_partner):
    # A capture en passant has two legs, and so has a castling that a king's step could be taken for.
    return onto_partner if "," in own and long.startswith("O-O") else re.sub(r"[a-z]\d+,[a-z]\d+", "", own)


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


def judge(task):
    """The first fault for each format."""
    number, options, (file, variant, formats) = task
    source = [str(options.corpus / file), "--variant", variant]
    wanted = [word for own in formats.split() for word in ("--to", own)]
    played = run(options.zrf, "debug", "games", *source, *wanted, "--games", str(options.games), "--steps", "400")
    if played.returncode != 0:
        return [f"{file} {variant}: {played.stderr}"]
    texts, *games = map(json.loads, played.stdout.splitlines())
    judges = {"fairy-stockfish": judge_fairy_stockfish, "sjaak": judge_sjaak}
    faults = {own: next(judges[own](texts[own], games, number), None) for own in formats.split()}
    return [f"{file} {variant}, {own}: {fault}" for own, fault in faults.items() if fault]


def convertible(task):
    """The lines of the list for one file."""
    options, file = task
    found = {}
    for own in FORMATS:
        # The games that are judged have no past, so the rules that need one do not come into them.
        flags = ["--to", own, "--all-variants", "--time", "10", "--ignore", "repetition,move-limit"]
        notes = run(options.zrf, "convert", options.corpus / file, *flags).stderr
        for number, verdict in enumerate(re.findall(f"^({VERDICTS}) ", notes, flags=re.MULTILINE), start=1):
            if verdict == "exact":
                found.setdefault(number, []).append(own)
    return [f"{file}\t#{number}\t{' '.join(formats)}\n" for number, formats in sorted(found.items())]


def find(options):
    rows = re.findall(rf"^(.*?) +({VERDICTS}) +([\d.]+) s", options.find.read_text(), flags=re.MULTILINE)
    files = [file for file, verdict, seconds in rows if verdict == "exact" or float(seconds) <= HOPELESS_SECONDS]
    with ProcessPoolExecutor() as pool, options.list.open("w", buffering=1) as listed:
        for lines in pool.map(convertible, [(options, file) for file in files]):
            listed.writelines(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("zrf")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("list", type=Path, help="a line for each game: file, variant and formats, parted by tabs")
    parser.add_argument("--find", type=Path, metavar="TABLE")
    parser.add_argument("--games", type=int, default=2)
    options = parser.parse_args()
    if options.find:
        find(options)
    cases = [line.split("\t") for line in options.list.read_text().splitlines()]
    cases += [(file, "#1", " ".join(FORMATS)) for file in sorted(EDGES.glob("*.toml"))]
    with ProcessPoolExecutor() as pool:
        faults = [
            fault for own in pool.map(judge, [(at, options, case) for at, case in enumerate(cases)]) for fault in own
        ]
    counts = ", ".join(f"{sum(own in case[2] for case in cases)} by {own}" for own in FORMATS)
    print(*faults, f"Games judged: {counts}. Faults: {len(faults)}.", sep="\n")
    return 1 if faults or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
