#!/usr/bin/env python3
"""Times hlslc on the shaders in shaders/, by phase and beside glslc. docs/performance.md explains the columns."""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

Cell = str | float | None

SHADERS = Path(__file__).resolve().parents[2] / "shaders"
# File, hlslc's profile, glslc's stage, macros.
CASES: list[tuple[str, str, str, list[str]]] = [
    ("pbr.hlsl", "ps_6_0", "fragment", []),
    ("skinning.hlsl", "vs_6_0", "vertex", []),
    ("reduction.hlsl", "cs_6_0", "compute", []),
    ("uber/uber.hlsl", "ps_6_6", "fragment", ["-DPASS=PASS_FORWARD", "-DNORMAL_MAP=1", "-DSOFT_SHADOWS=1", "-DFOG=1"]),
    ("uber/tone_map.hlsl", "cs_6_6", "compute", []),
]


def cpu_milliseconds(command: list[str]) -> float | None:
    """User and system time of one whole process, or None if it fails. The last argument is its output."""
    # Replacing a file that the last command has only just written would charge this one for flushing it.
    Path(command[-1]).unlink(missing_ok=True)
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0)
    return None if status else 1000 * (usage.ru_utime + usage.ru_stime)


def median_times(commands: list[list[str]], runs: int) -> list[float | None]:
    """Takes the commands in turn, so that a change in the machine's load affects them alike."""
    samples = [[cpu_milliseconds(command) for command in commands] for _ in range(runs)]
    succeeded = [[time for time in column if time is not None] for column in zip(*samples)]
    return [statistics.median(times) if len(times) == runs else None for times in succeeded]


def phase_times(command: list[str], runs: int) -> dict[str, float]:
    samples: dict[str, list[float]] = defaultdict(list)
    for _ in range(runs):
        result = subprocess.run([*command, "--time"], capture_output=True, text=True, check=False)
        if result.returncode:
            sys.exit(result.stderr)
        for phase, time in re.findall(r"^\s*(\w+)\s+([\d.]+) ms", result.stdout + result.stderr, re.MULTILINE):
            samples[phase].append(float(time))
    return {phase: statistics.median(times) for phase, times in samples.items()}


def print_row(cells: Sequence[Cell]) -> None:
    texts = ("-" if cell is None else cell if isinstance(cell, str) else f"{cell:.2f}" for cell in cells)
    print("| " + " | ".join(texts) + " |")


def print_table(heading: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    print_row(heading)
    print("|" + "---|" * len(heading))
    for row in rows:
        print_row(row)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hlslc")
    parser.add_argument("--glslc", default=shutil.which("glslc"))
    parser.add_argument("--runs", type=int, default=41)
    options = parser.parse_args()

    totals: list[list[Cell]] = []
    phases: list[tuple[str, dict[str, float]]] = []
    with tempfile.TemporaryDirectory() as folder:
        output = os.path.join(folder, "out.spv")
        for name, profile, stage, macros in CASES:
            source = str(SHADERS / name)
            hlslc = [os.path.abspath(options.hlslc), "-T", profile, "-fspv-target-env=vulkan1.1", *macros, source,
                     "-Fo", output]
            commands = [hlslc, [hlslc[0], "-Vd", *hlslc[1:]]]
            if options.glslc:
                commands.append([options.glslc, "-x", "hlsl", f"-fshader-stage={stage}", "--target-env=vulkan1.1",
                                 "-fauto-bind-uniforms", "-O", *macros, source, "-o", output])
            phases.append((name, phase_times(hlslc, options.runs)))
            validated, unvalidated, glslc = (median_times(commands, options.runs) + [None])[:3]
            ratio = f"{glslc / validated:.0f}x" if glslc and validated else None
            totals.append([name, validated, unvalidated, glslc, ratio])

    print_table(["CPU time, ms", "hlslc", "hlslc -Vd", "glslc -O", "glslc / hlslc"], totals)
    print_table(["Wall time, ms", *phases[0][1]], [[name, *times.values()] for name, times in phases])


if __name__ == "__main__":
    main()
