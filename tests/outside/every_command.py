"""Runs every command on every rule file of a corpus. None may panic, crash or run without end.

    every_command.py ZRF CORPUS [--jobs N] [--every N]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FORMATS = ["native", "fairy-stockfish", "sjaak", "diagram", "zrf"]
# Searches are given a fraction of a second, so this much means that one has not stopped.
PATIENCE = 60
Run = tuple[list[str], str]


def editing(file: Path) -> str:
    document = {"uri": file.absolute().as_uri(), "languageId": "zrf", "version": 1}
    place = {"textDocument": document, "position": {"line": 60, "character": 4}}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "initialized", "params": {}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document | {"text": file.read_text("latin-1")}}},
        *({"id": ask, "method": f"textDocument/{ask}", "params": place} for ask in ["hover", "definition", "completion"]),
        {"id": 2, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0"} | message) for message in messages)
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)


def runs(zrf: str, file: Path, number: int, scratch: Path) -> Iterator[Run]:
    rules, save = str(file), str(scratch / "game.zsg")
    yield ["check", rules, "--all"], ""
    yield ["expand", rules, "--variant", "#1"], ""
    yield ["fmt", str(shutil.copy(file, scratch))], ""
    yield ["lsp"], editing(file)
    yield ["info", rules], ""
    yield ["moves", rules], ""
    info = subprocess.run([zrf, "info", rules, "--json"], capture_output=True, check=False).stdout
    for piece in (json.loads(info or "{}").get("selected") or {}).get("pieces", [])[-1:]:
        yield ["info", rules, f"--piece={piece['name']}"], ""
        yield ["debug", "ground", rules, f"--piece={piece['name']}"], ""
    yield ["why", rules, "a1b3"], ""
    yield ["perft", rules, "1", "--threads", "1"], ""
    yield ["play", rules, "--terminal", "--move-time", "10"], f"1\n1\nhint\nundo\n1\nsave {save}\nquit\n"
    yield ["replay", save], ""
    yield ["replay", save, "--pgn"], ""
    yield ["analyse", save, "--move-time", "5"], ""
    yield ["solve", rules, "--time", "0.1"], ""
    yield ["playtest", rules, "--games", "1", "--move-time", "2", "--max-moves", "6", "--threads", "1"], ""
    yield ["xboard", rules, "--convert-time", "0.01"], "protover 2\nnew\nst 0.02\ngo\nping 1\n"
    yield ["equiv", rules, str(scratch / file.name), "--time", "0.3"], ""
    yield ["convert", rules, "--to", FORMATS[number % len(FORMATS)], "--lossy", "--time", "0.3"], ""


def faults_of(zrf: str, file: Path, number: int) -> list[str]:
    faults = []
    with tempfile.TemporaryDirectory() as scratch:
        for arguments, typed in runs(zrf, file, number, Path(scratch)):
            start = time.monotonic()
            try:
                done = subprocess.run(
                    [zrf, *arguments],
                    input=typed.encode(),
                    capture_output=True,
                    timeout=PATIENCE,
                    check=False,
                    env=os.environ | {"ZRF_DATA_DIR": scratch},
                )
            except subprocess.TimeoutExpired:
                faults.append(f"no end: {arguments}")
                continue
            if done.returncode not in range(4) or b"panicked" in done.stderr:
                faults.append(f"status {done.returncode}: {arguments}\n{done.stderr.decode()[-500:]}")
            elif (seconds := time.monotonic() - start) > PATIENCE / 10:
                print(f"{seconds:.0f} s: {arguments}", flush=True)
    print(*faults, sep="\n", end="\n" if faults else "", flush=True)
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("zrf")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--every", type=int, default=1, help="take only one file in so many")
    options = parser.parse_args()
    files = sorted(file for file in options.corpus.rglob("*") if file.suffix.lower() == ".zrf")[:: options.every]
    with ThreadPoolExecutor(options.jobs) as pool:
        faults = sum(map(len, pool.map(lambda task: faults_of(options.zrf, task[1], task[0]), enumerate(files))))
    print(f"Files: {len(files)}. Faults: {faults}.")
    return 1 if faults or not files else 0


if __name__ == "__main__":
    sys.exit(main())
