"""Plays random games of chess in zrf, and checks that python-chess writes and reads the same PGN.

Usage: pgn.py ZRF
"""

import io
import os
import random
import subprocess
import sys
import tempfile

import chess
import chess.pgn

GAMES = 6
MOST_PLIES = 160


def random_game(seed: int) -> chess.Board:
    """It stops before a draw that could be claimed, since that ends the game in zrf."""
    board, rng = chess.Board(), random.Random(seed)
    while len(board.move_stack) < MOST_PLIES and not board.is_game_over(claim_draw=True):
        moves = list(board.legal_moves)
        special = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
        board.push(rng.choice(special or moves))
    return board


def exported(zrf: str, board: chess.Board) -> str:
    typed = "".join(f"{move.uci()}\n" for move in board.move_stack) + "save game\n"
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "ZRF_DATA_DIR": folder}

        def run(*arguments: str) -> str:
            return subprocess.check_output([zrf, *arguments], input=typed, text=True, cwd=folder, env=environment)

        run("play", "zrf-samples/chess.zrf", "--terminal")
        return run("replay", "game.zsg", "--pgn")


def main() -> None:
    for seed in range(GAMES):
        board = random_game(seed)
        text = exported(os.path.abspath(sys.argv[1]), board)
        read = chess.pgn.read_game(io.StringIO(text))
        is_read = read is not None and not read.errors and list(read.mainline_moves()) == board.move_stack
        theirs = chess.Board().variation_san(board.move_stack).split()
        if not is_read or text.split("\n\n")[1].split()[:-1] != theirs:
            sys.exit(f"game {seed} differs:\n{text}\n{' '.join(theirs)}")
    print(f"{GAMES} games agree")


if __name__ == "__main__":
    main()
