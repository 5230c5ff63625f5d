#!/usr/bin/env python3
"""Renames random symbols in a copy of a project, and checks that every module stays the same, names aside."""

import argparse
import json
import random
import shutil
import struct
import subprocess
import tempfile
import time
from pathlib import Path

from client import Client, Failure, Json, apply_edits, path_of, read, write
from survey import builtin_words, find_names, find_sources

# OpSource, OpName, OpMemberName and OpString.
NAME_OPCODES = {3, 5, 6, 7}


def without_names(module: bytes) -> list[tuple[int, ...]]:
    words = struct.unpack(f"<{len(module) // 4}I", module)
    instructions, at = [], 5
    while at < len(words):
        if words[at] & 0xFFFF not in NAME_OPCODES:
            instructions.append(words[at:at + (words[at] >> 16)])
        at += words[at] >> 16
    return instructions


def compile_all(program: str, commands: list[Json]) -> list[int | str]:
    """A hash of each module, or its first error."""
    results: list[int | str] = []
    for command in commands:
        done = subprocess.run([program, *command["arguments"][1:], "-Vd", "-Fo", "-"], cwd=command["directory"],
                              capture_output=True)
        errors = [line for line in done.stderr.decode().splitlines() if "error:" in line]
        results.append(errors[0] if done.returncode else hash(tuple(without_names(done.stdout))))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("root", type=Path)
    parser.add_argument("database", type=Path, help="a compile_commands.json for the project")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--batch", type=int, default=50, help="renames between comparisons of the modules")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--configured", action="store_true", help="let the server see the database")
    options = parser.parse_args()
    program = str(options.program.resolve())

    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve() / "project"
        shutil.copytree(options.root, root, ignore=shutil.ignore_patterns(".git"))
        commands = json.loads(options.database.read_text().replace(str(options.root.resolve()), str(root)))
        if options.configured:
            write(root / "compile_commands.json", json.dumps(commands))
        expected = compile_all(program, commands)
        builtins = builtin_words(program)
        sources = find_sources(root)
        client = Client([program])
        client.initialise(root)
        chooser = random.Random(options.seed)
        seconds: list[float] = []
        refused = places = differing = 0
        while len(seconds) < options.count:
            path = chooser.choice(sources)
            names = [one for one in find_names(read(path), builtins) if "_renamed" not in one[0]]
            if not names:
                continue
            word, position = chooser.choice(names)
            new = f"{word}_renamed{len(seconds)}"
            start = time.perf_counter()
            try:
                edit = client.request("textDocument/rename",
                                      {"textDocument": {"uri": path.as_uri()}, "position": position, "newName": new})
            except Failure as failure:
                refused += 1
                print(f"{path.name}:{position['line'] + 1}: {word} is refused: {failure}")
                continue
            seconds.append(time.perf_counter() - start)
            for uri, edits in edit["changes"].items():
                write(path_of(uri), apply_edits(read(path_of(uri)), edits))
                places += len(edits)
            if len(seconds) % options.batch and len(seconds) < options.count:
                continue
            actual = compile_all(program, commands)
            for command, before, after in zip(commands, expected, actual):
                if before != after and isinstance(before, int):
                    differing += 1
                    print(f"{command['file']} differs: {after if isinstance(after, str) else 'another module'}")
            expected = actual
        client.stop()
    modules = sum(isinstance(one, int) for one in expected)
    print(f"{len(seconds)} renames of {places} places, and {refused} refused; {differing} of {modules} modules differ")
    print(f"a rename takes {sorted(seconds)[len(seconds) // 2]:.2f} s in the median, and {max(seconds):.2f} s at most")
    raise SystemExit(differing > 0)


if __name__ == "__main__":
    main()
