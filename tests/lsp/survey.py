#!/usr/bin/env python3
"""Opens each shader and header of a project that compiles, and counts errors and names that have no definition."""

import argparse
import random
import re
from pathlib import Path
from typing import Iterator

from client import Client, Json, line_starts, read, units

SUFFIXES = {".hlsl", ".hlsli", ".fx", ".fxh"}
SKIPPED = r'//[^\n]*|/\*.*?\*/|"[^"\n]*"|#[ \t]*(?:include|pragma|error|warning)[^\n]*|#[ \t]*\w+|\d[\w.]*'
WORD = re.compile(SKIPPED + r"|(?P<word>[A-Za-z_]\w*)", re.DOTALL)
SWIZZLE = re.compile(r"[xyzw]{1,4}|[rgba]{1,4}|(_m?\d\d)+")
SHAPED = re.compile(r"(bool|u?int|half|float|double|min1\d\w+|\w+\d\d_t)([1-4](x[1-4])?)?")
LABEL = re.compile(r"(\[\[?\s*(vk::)?|vk::|\b(register|packoffset)\s*\([\w\s,]*)$")


def find_sources(root: Path) -> list[Path]:
    """The HLSL files, and the .h files that one of those includes."""
    files = sorted(path for path in root.rglob("*") if path.suffix in SUFFIXES or path.suffix == ".h")
    chosen = [path for path in files if path.suffix in SUFFIXES]
    for path in chosen:
        names = {re.split(r"[/\\]", name)[-1] for name in re.findall(r'#\s*include\s*["<]([^">]+)', read(path))}
        chosen += [other for other in files if other.name in names and other not in chosen]
    return chosen


def builtin_words(program: str) -> set[str]:
    """What completion offers where nothing is declared, and the methods of the built-in objects."""
    client = Client([program])
    client.initialise(None)
    words = {"defined", "constexpr", "Origin", "Direction", "TMin", "TMax", "barycentrics"}
    for number, start in enumerate(["", "Texture2D o", "RWByteAddressBuffer o", "RayQuery<0> o",
                                    "RWStructuredBuffer<int> o", "inout PointStream<int> o", "Texture2DMS<float> o"]):
        text = f"void f({start}) {{ {'o.' if start else ''}"
        client.open(f"untitled:{number}", text)
        words |= {item["label"] for item in client.ask("completion", f"untitled:{number}", len(text))["items"]}
    client.stop()
    return words


def find_names(text: str, builtins: set[str]) -> Iterator[tuple[str, Json]]:
    """Each word that is not built in, a swizzle, a semantic, a register or an attribute."""
    starts = line_starts(text)
    line = 0
    for found in WORD.finditer(text):
        word = found["word"]
        if not word or word in builtins or word.startswith("__") or SHAPED.fullmatch(word):
            continue
        while line + 1 < len(starts) and starts[line + 1] <= found.start():
            line += 1
        before = text[starts[line]:found.start()]
        is_semantic = re.search(r"(?<!:):\s*$", before) and not re.search(r"\?|\b(case|struct|default)\b", before)
        is_label = LABEL.search(before) and not re.search(r"[\w)\]]\s*\[\s*$", before.lstrip().removeprefix("[["))
        if not is_semantic and not is_label and not (before.endswith(".") and SWIZZLE.fullmatch(word)):
            yield word, {"line": line, "character": units(before)}


def inactive_lines(client: Client, uri: str) -> set[int]:
    comment = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"].index("comment")
    data = client.ask("semanticTokens/full", uri)["data"]
    lines, line = set(), 0
    for down, kind in zip(data[0::5], data[3::5]):
        line += down
        if kind == comment:
            lines.add(line)
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("root", type=Path)
    parser.add_argument("--share", type=float, default=1, help="of the names to ask about, at random")
    parser.add_argument("--only", default="", help="a pattern for the files' paths")
    parser.add_argument("--list", action="store_true", help="print each error and each name that has no answer")
    options = parser.parse_args()

    builtins = builtin_words(options.program)
    client = Client([options.program])
    client.initialise(options.root.resolve())
    chooser = random.Random(1)
    paths = [path for path in find_sources(options.root.resolve()) if re.search(options.only, str(path))]
    clean = 0
    counts = {"active": [0, 0], "inactive": [0, 0]}
    for path in paths:
        uri, text = path.as_uri(), read(path)
        client.open(uri, text)
        errors = [one for one in client.ask("diagnostic", uri)["items"] if one["severity"] == 1]
        clean += not errors
        if errors and options.list:
            print(f"{path}:{errors[0]['range']['start']['line'] + 1}: {errors[0]['message']} (of {len(errors)})")
        inactive = inactive_lines(client, uri)
        asked = [(word, at,
                  client.start_request("textDocument/definition", {"textDocument": {"uri": uri}, "position": at}))
                 for word, at in find_names(text, builtins) if chooser.random() < options.share]
        for word, at, number in asked:
            is_answered = bool(client.finish_request(number))
            state = "inactive" if at["line"] in inactive else "active"
            counts[state][0] += is_answered
            counts[state][1] += 1
            if not is_answered and options.list:
                print(f"{path}:{at['line'] + 1}: no definition of {word} ({state})")
        client.close(uri)
    print(f"files without an error: {clean} of {len(paths)}, {100 * clean / len(paths):.1f}%")
    counts["all"] = [sum(column) for column in zip(*counts.values())]
    for state, (answered, total) in counts.items():
        print(f"definitions in {state} text: {answered} of {total}, {100 * answered / max(total, 1):.2f}%")
    client.stop()


if __name__ == "__main__":
    main()
