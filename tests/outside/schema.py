"""Checks the generated JSON Schema with an independent validator.

It must accept every native definition in the repository, and reject some that are faulty.
"""

import json
import re
import sys
import tomllib
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
DEFINITIONS = ["zrf-samples/native/*.toml", "tests/fixtures/*/*.toml", "tests/outside/edges/*.toml"]
SNAPSHOTS = "crates/convert/tests/convert/snapshots/*-native.snap"
# Each replaces some top-level keys of a valid definition.
FAULTS = {
    "a misspelt key": {"pieces": {"King": {"mvoes": "K"}}},
    "a move with no shape": {"pieces": {"King": {"moves": {"first": True}}}},
    "a faulty direction": {"pieces": {"King": {"moves": {"legs": {"step": "(n)"}}}}},
    "a goal with an unknown result": {"goals": {"result": "victory", "left": 0}},
    "a board that is too wide": {"board": {"files": 129, "ranks": 8}},
    "a player who is listed twice": {"players": ["White", "White"]},
}


def definitions():
    """Yields the path and the content of each definition, including those that the converter has written."""
    for pattern in DEFINITIONS:
        for path in ROOT.glob(pattern):
            yield path, tomllib.loads(path.read_text())
    snapshots = list(ROOT.glob(SNAPSHOTS))
    assert snapshots, f"nothing matches {SNAPSHOTS}"
    for path in snapshots:
        # The snapshot of a refusal holds no definition.
        if written := re.search(r"^format = .*", path.read_text(), re.MULTILINE | re.DOTALL):
            yield path, tomllib.loads(written[0])


def main():
    schema = json.loads((ROOT / "docs/native.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)

    valid = dict(definitions())
    failures = [f"{path}: {error.message}" for path in valid for error in validator.iter_errors(valid[path])]
    base = next(iter(valid.values()))
    failures += [f"the schema accepts {name}" for name, keys in FAULTS.items() if validator.is_valid(base | keys)]
    print(*failures, f"Definitions: {len(valid)}. Failures: {len(failures)}.", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
