#!/usr/bin/env python3
"""Sends the server random edits and requests in a copy of some folders. It fails at a crash, a hang, an internal error,
or a position outside its document."""

import argparse
import random
import re
import shutil
import tempfile
import time
from pathlib import Path

from client import Client, Failure, Json, position_of, read, units, write

REPOSITORY = Path(__file__).resolve().parents[2]
SUFFIXES = {".hlsl", ".hlsli", ".fx", ".fxh", ".h"}
PIECES = [*"(){}[]<>;:,.#\"'=?\\/*&\n\r\t ", "::", ">>", "/*", "*/", "//", "\r\n", "é", "𝄞", "\0", "\ufeff", "##",
          "\\\n", "\n#if 0\n", "\n#ifdef A\n", "\n#else\n", "\n#elif B\n", "\n#endif\n", "\n#define A(x) x.",
          '\n#include "', "\n#undef ", "template <typename T> ", "struct ", "namespace n { ", "cbuffer ", "enum ",
          "typedef ", "using ", "this.", "auto ", "for (", "vk::", "[[", " : register(", "operator", "sizeof(",
          "float4 ", "T ", "1.", "technique ", "static const "]
AT_CURSOR = ["definition", "declaration", "references", "documentHighlight", "prepareRename", "rename", "hover",
             "hover", "completion", "completion", "completion", "signatureHelp"]
ON_DOCUMENT = ["documentSymbol", "semanticTokens/full", "foldingRange", "inlayHint", "codeAction", "diagnostic"]
INTERNAL_ERROR = -32603


class Replay:
    def __init__(self, program: list[str], root: Path, seed: int) -> None:
        self.random = random.Random(seed)
        self.root = root
        self.paths = sorted(path for path in root.rglob("*") if path.suffix in SUFFIXES)
        self.client = Client(program)
        self.client.initialise(root)
        self.uri = ""
        self.cursor = 0
        self.edit_count = 0
        self.request_count = 0

    def switch_document(self) -> None:
        while len(self.client.texts) > 2:
            self.client.close(self.random.choice(list(self.client.texts)))
        path = self.random.choice(self.paths)
        self.uri = path.as_uri()
        if self.uri not in self.client.texts:
            self.client.open(self.uri, read(path).encode(errors="replace").decode() if path.exists() else "")

    def move(self) -> None:
        """To the start or the end of a token, usually near the last place."""
        text = self.client.texts[self.uri]
        is_near = self.random.random() < 0.6
        near = self.cursor + self.random.randint(-60, 60) if is_near else self.random.randint(0, len(text))
        found = re.compile(r"\b|[.(,]").search(text, min(max(near, 0), len(text)))
        self.cursor = found.end() if found else len(text)

    def edit(self) -> None:
        text = self.client.texts[self.uri]
        source = self.random.randint(0, len(text))
        new = self.random.choice(["", self.random.choice(PIECES), text[source:source + self.random.randint(1, 80)],
                                  self.random.choice(re.findall(r"\w+", text[source:source + 300]) or ["x"]) + "."])
        end = min(self.cursor + self.random.choice([0, 0, 0, 1, 1, 5, 40, 40, 2000]), len(text))
        # No position lies between the two halves of a line end.
        if "\r\n" not in (text[max(self.cursor - 1, 0):self.cursor + 1], text[max(end - 1, 0):end + 1]):
            self.client.edit(self.uri, self.cursor, end, new)
            self.cursor += len(new)
            self.edit_count += 1

    def check_ranges(self, answer: Json, uri: str, lines: dict[str, list[str]]) -> None:
        if isinstance(answer, dict):
            uri = answer.get("uri", uri)
            if "character" in answer and uri in self.client.texts:
                if uri not in lines:
                    lines[uri] = re.split(r"\r\n|\r|\n", self.client.texts[uri])
                assert answer["character"] <= units(lines[uri][answer["line"]]), answer
            for key, value in answer.items():
                self.check_ranges(value, key if key.startswith("file:") else uri, lines)
        elif isinstance(answer, list):
            for value in answer:
                self.check_ranges(value, uri, lines)

    def choose_request(self) -> tuple[str, Json]:
        text = self.client.texts[self.uri]
        cursor = self.client.cursor(self.uri, min(self.cursor, len(text)))
        parameters = {**cursor, "newName": self.random.choice(["fresh", "x", "main", "lerp"]),
                      "context": {"triggerKind": 1},
                      "range": {"start": position_of(text, 0), "end": position_of(text, len(text))}, "index": 1}
        kind = self.random.random()
        if kind < 0.005:
            return "workspace/symbol", {"query": text[self.cursor:self.cursor + 8]}
        if kind < 0.05:
            command = self.random.choice(["hlslc.spirv", "hlslc.permutations", "hlslc.usePermutation"])
            return "workspace/executeCommand", {"command": command, "arguments": [parameters]}
        if kind < 0.07:
            parameters[self.random.choice(list(parameters))] = self.random.choice([None, -1, "", [], {"line": 1e9}])
        return "textDocument/" + self.random.choice(AT_CURSOR if self.random.random() < 0.75
                                                    else ON_DOCUMENT), parameters

    def request(self) -> None:
        method, parameters = self.choose_request()
        number = self.client.start_request(method, parameters)
        self.request_count += 1
        if self.random.random() < 0.03:
            self.client.notify("$/cancelRequest", {"id": number})
        try:
            self.check_ranges(self.client.finish_request(number), self.uri, {})
        except Failure as failure:
            assert failure.code != INTERNAL_ERROR, f"{method}: {failure}"

    def touch_disk(self) -> None:
        """Saves the document, or takes a file away for one request."""
        path = self.random.choice(self.paths)
        if self.random.random() < 0.5:
            self.client.notify("textDocument/didSave", {"textDocument": {"uri": self.uri}})
            return
        text = read(path)
        path.unlink()
        self.request()
        write(path, text)

    def step(self) -> None:
        choice = self.random.random()
        if choice < 0.03 or not self.uri:
            self.switch_document()
        self.move()
        if choice > 0.99:
            self.touch_disk()
        if self.random.random() < 0.4:
            self.edit()
        if self.random.random() < 0.2:
            self.client.diagnostics(self.uri)
            assert all(one["code"] != "internal" for one in self.client.published[self.uri]["diagnostics"])
        self.request()


def run(program: list[str], folders: list[Path], seed: int, seconds: float, steps: int) -> str:
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary).resolve()
        for folder in folders:
            shutil.copytree(folder, root / folder.name)
        replay = Replay(program, root, seed)
        end = time.monotonic() + seconds
        try:
            while time.monotonic() < end and replay.request_count < steps:
                replay.step()
            replay.client.stop()
        except (AssertionError, BrokenPipeError, IndexError):
            kept = Path(tempfile.mkdtemp(prefix="hlslc-replay-")) / Path(replay.uri).name
            write(kept, replay.client.texts[replay.uri])
            print(f"seed {seed}, request {replay.request_count}, offset {replay.cursor} of {replay.uri}")
            print(f"its text is in {kept}")
            print(replay.client.errors())
            raise
        finally:
            replay.client.process.kill()
        return f"{replay.edit_count} edits and {replay.request_count} requests"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("folders", type=Path, nargs="*",
                        default=[REPOSITORY / "shaders", REPOSITORY / "tests" / "diagnostics"])
    parser.add_argument("--seconds", type=float, default=1200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    print(run([options.program], options.folders, options.seed, options.seconds, 1 << 62), "without a fault")


if __name__ == "__main__":
    main()
