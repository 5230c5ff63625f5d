#!/usr/bin/env python3
"""Times the language server while a line is typed, letter by letter, into a function of a shader."""

import argparse
import re
import time
from pathlib import Path

from client import Client, read

TYPED = "float3 typed = normalize(float3(1, 2, 3)).zyx * saturate(0.5).x; "


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]


def start_of_last_body(client: Client, uri: str) -> int:
    functions = [one for one in client.ask("documentSymbol", uri) if one["kind"] == 12]
    line = functions[-1]["selectionRange"]["start"]["line"]
    start = [0, *(found.end() for found in re.finditer("\n", client.texts[uri]))][line]
    return client.texts[uri].index("{", start) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("root", type=Path, help="the workspace")
    parser.add_argument("file", type=Path, help="the file to edit")
    parser.add_argument("--within", type=Path, help="for a header, the shader to open first")
    parser.add_argument("--edits", type=int, default=400)
    options = parser.parse_args()

    client = Client([options.program])
    client.initialise(options.root.resolve())
    uri = options.file.resolve().as_uri()
    start = time.perf_counter()
    for path in [options.within, options.file] if options.within else [options.file]:
        client.open(path.resolve().as_uri(), read(path))
    errors = [one for one in client.diagnostics(uri) if one["severity"] == 1]
    print(f"opened in {1000 * (time.perf_counter() - start):.0f} ms, with {len(errors)} errors")
    first = start_of_last_body(client, uri)

    # An editor asks for completions straight after the edit, so that time includes the analysis.
    times: dict[str, list[tuple[float, float]]] = {"messages": [], "completion": []}
    memory = []
    for count in range(options.edits):
        lap, done = divmod(count, len(TYPED))
        if lap > 0 and done == 0:
            client.edit(uri, first, first + len(TYPED), "")
            client.diagnostics(uri)
        kind = "completion" if lap % 2 else "messages"
        cpu = client.cpu_seconds()
        client.edit(uri, first + done, first + done, TYPED[done])
        start = time.perf_counter()
        if kind == "completion":
            client.ask("completion", uri, first + done + 1)
        else:
            client.diagnostics(uri)
        times[kind].append((time.perf_counter() - start, client.cpu_seconds() - cpu))
        client.diagnostics(uri)
        memory.append(client.memory("VmRSS"))

    print("| After an edit | Median | 95th percentile | Server's CPU, median | 95th percentile |")
    print("|---|---|---|---|---|")
    for kind, pairs in times.items():
        figures = [percentile(list(column), share) for column in zip(*pairs) for share in (0.5, 0.95)]
        print(f"| {kind} |", " | ".join(f"{1000 * figure:.1f} ms" for figure in figures), "|")
    print(f"memory: {memory[len(memory) // 10]:.0f} MB after a tenth of the edits, {memory[-1]:.0f} MB after all "
          f"{options.edits}, {client.memory('VmHWM'):.0f} MB at most")
    client.stop()


if __name__ == "__main__":
    main()
