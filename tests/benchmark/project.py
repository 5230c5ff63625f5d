#!/usr/bin/env python3
"""Times hlslc beside DXC on a project's compiles, one by one and as a cook. docs/performance.md explains the rows."""

import argparse
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bench import CASES, SHADERS, Cell, print_table

# Every compiler validates, and writes only the module.
DROPPED_SWITCHES = ("-spirv", "-Vd", "-MD")
DROPPED_PAIRS = ("-Fo", "-MF")
SEPARATE = "Separate compiles"


@dataclass(frozen=True)
class Compile:
    folder: Path
    file: str
    flags: list[str]


@dataclass(frozen=True)
class Cost:
    milliseconds: float
    wall_milliseconds: float
    megabytes: float
    output: str


def read_database(path: Path) -> list[Compile]:
    compiles = []
    for entry in json.loads(path.read_bytes()):
        words = iter((entry.get("arguments") or shlex.split(entry["command"]))[1:])
        flags = []
        for word in words:
            if word in DROPPED_PAIRS:
                next(words)
            elif word not in (*DROPPED_SWITCHES, entry["file"]):
                flags.append(word)
        compiles.append(Compile(Path(entry["directory"]), entry["file"], flags))
    return compiles


def examples() -> list[Compile]:
    return [Compile(SHADERS, name, ["-T", profile, "-fspv-target-env=vulkan1.1", *macros])
            for name, profile, _, macros in CASES]


def run(command: Sequence[str | Path], folder: Path) -> Cost:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        log.seek(0)
        output = log.read()
    if status:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{output}")
    return Cost(1000 * (usage.ru_utime + usage.ru_stime), 1000 * seconds, usage.ru_maxrss / 1024, output)


def median_cost(costs: Sequence[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.milliseconds)[len(costs) // 2]


def files_read(hlslc: Path, item: Compile) -> list[str]:
    rule = run([hlslc, *item.flags, item.file, "-M", "-no-warnings"], item.folder).output
    return shlex.split(rule.replace("\\\n", " "))[1:]


def peak_megabytes(command: Sequence[str | Path], folder: Path) -> float:
    """A child starts with the peak of the process that made it, so a small program has to be its parent."""
    return int(run(["/usr/bin/time", "-f", "%M", *command], folder).output.split()[-1]) / 1024


class Project:
    def __init__(self, hlslc: Path, compiles: list[Compile], work: Path, rounds: int) -> None:
        self.hlslc = hlslc
        self.compiles = compiles
        self.work = work
        self.rounds = rounds
        self.output = work / "cooked"

    def module(self, number: int) -> Path:
        return self.work / f"{number}.spv"

    def compile_each(self, dxc: Path) -> dict[str, list[Cost]]:
        """The programs take turns, so that a change in the machine's load affects them alike."""
        costs: dict[str, list[Cost]] = {"DXC": [], "hlslc": [], "The floor": []}
        for number, item in enumerate(self.compiles):
            module = self.module(number)
            arguments: list[str | Path] = ["-spirv", *item.flags, item.file, "-Fo"]
            floor: list[str | Path] = [self.hlslc.with_name("hlslc_floor"), module, *files_read(self.hlslc, item), "--",
                                       *item.flags, item.file]
            costs["DXC"].append(run([dxc, *arguments, module.with_suffix(".dxc")], item.folder))
            ours, floors = [], []
            for _ in range(self.rounds):
                # Replacing a file that has only just been written would charge this run for flushing it.
                module.unlink(missing_ok=True)
                ours.append(run([self.hlslc, *arguments, module], item.folder))
                floors.append(run(floor, item.folder))
            peak = peak_megabytes([self.hlslc, *arguments, module], item.folder)
            costs["hlslc"].append(replace(median_cost(ours), megabytes=peak))
            costs["The floor"].append(median_cost(floors))
        return costs

    def write_config(self, folder: Path) -> None:
        lines = []
        for number, item in enumerate(self.compiles):
            own, others = [], []
            for flag in re.findall(r"-[TED]\0?[^\0]+|[^\0]+", "\0".join(item.flags)):
                if re.match("-[TED]", flag):
                    own += [flag[:2], flag[2:].lstrip("\0")]
                else:
                    others.append(flag)
            lines.append(f'{item.file} {" ".join(own)} -s _{number} --compilerOptions "{" ".join(others)}"\n')
        (folder / "benchmark.cfg").write_text("".join(lines))

    def cook(self, folder: Path, threads: int, is_cold: bool = True) -> Cost:
        if is_cold:
            shutil.rmtree(self.output, ignore_errors=True)
        return run([self.hlslc, "cook", "benchmark.cfg", "-o", self.output, f"-j{threads}"], folder)

    def cooked_modules(self) -> list[bytes]:
        shaders = json.loads((self.output / "manifest.json").read_bytes())["shaders"]
        return [(self.output / shader["module"]).read_bytes() for shader in shaders]

    def compile_all(self) -> Cost:
        costs = []
        for number, item in enumerate(self.compiles):
            self.module(number).unlink()
            costs.append(run([self.hlslc, "-spirv", *item.flags, item.file, "-Fo", self.module(number)], item.folder))
        return Cost(sum(cost.milliseconds for cost in costs), sum(cost.wall_milliseconds for cost in costs), 0, "")

    def cook_all(self, edit: list[str] | None) -> dict[str, Cost]:
        """Works on a copy of the compiles' folder. The rows take turns, and each cook has to give the right bytes."""
        folder = shutil.copytree(self.compiles[0].folder, self.work / "sources")
        self.write_config(folder)
        path = folder / (edit[0] if edit else "benchmark.cfg")
        text = edited = path.read_bytes()
        if edit:
            if text.count(edit[1].encode()) != 1:
                sys.exit(f"{edit[0]} must have the old text once")
            edited = text.replace(edit[1].encode(), edit[2].encode())
        path.write_bytes(edited)
        cores = len(os.sched_getaffinity(0))
        self.cook(folder, cores)
        edited_modules = self.cooked_modules()

        costs: dict[str, list[Cost]] = defaultdict(list)
        for _ in range(self.rounds):
            costs[SEPARATE].append(self.compile_all())
            modules = [self.module(number).read_bytes() for number in range(len(self.compiles))]
            for threads in sorted({1, cores}):
                path.write_bytes(text)
                costs[f"Cold cook, -j{threads}"].append(self.cook(folder, threads))
                if self.cooked_modules() != modules:
                    sys.exit("the cook differs from the separate compiles")
                if not edit:
                    continue
                path.write_bytes(edited)
                costs[f"After the edit, -j{threads}"].append(self.cook(folder, threads, is_cold=False))
                if self.cooked_modules() != edited_modules:
                    sys.exit("the cook after the edit differs from a cold one")
        return {name: median_cost(rounds) for name, rounds in costs.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hlslc", type=Path)
    parser.add_argument("--dxc", type=Path, required=True)
    parser.add_argument("--commands", type=Path, help="a compile_commands.json; by default, the shaders in shaders/")
    parser.add_argument("--cook", action="store_true", help="cook them too; they must have one folder")
    parser.add_argument("--edit", nargs=3, metavar=("FILE", "OLD", "NEW"), help="then cook again after this change")
    parser.add_argument("--rounds", type=int, default=3, help="of hlslc; DXC has one")
    options = parser.parse_args()
    compiles = read_database(options.commands) if options.commands else examples()
    if options.edit and not options.cook or options.cook and len({item.folder for item in compiles}) > 1:
        parser.error("--edit needs --cook, and --cook needs compiles that run in one folder")

    dxc = Path(shutil.which(options.dxc) or sys.exit(f"cannot run {options.dxc}")).absolute()
    with tempfile.TemporaryDirectory() as work:
        project = Project(options.hlslc.absolute(), compiles, Path(work), options.rounds)
        separate = project.compile_each(dxc)
        cooks = project.cook_all(options.edit) if options.cook else {}

    totals = {name: sum(cost.milliseconds for cost in costs) for name, costs in separate.items()}
    rows: list[list[Cell]] = [[name, totals[name] / len(costs), statistics.median(cost.milliseconds for cost in costs),
                               totals["DXC"] / totals[name]] for name, costs in separate.items()]
    print(f"{len(compiles)} compiles; {run([dxc, '--version'], Path()).output.strip()}\n")
    print_table(["CPU time, ms", "Mean", "Median", "DXC / this"], rows)
    peaks = [cost.megabytes for cost in separate["hlslc"]]
    print(f"hlslc's peak memory: median {statistics.median(peaks):.0f} MB, largest {max(peaks):.0f} MB\n")
    if cooks:
        print_table(["Seconds", "CPU", "Wall", "DXC / this", "Separate / this", "Peak MB", "Permutations"],
                    [[name, cost.milliseconds / 1000, cost.wall_milliseconds / 1000, totals["DXC"] / cost.milliseconds,
                      cooks[SEPARATE].milliseconds / cost.milliseconds, f"{cost.megabytes:.0f}" if cost.output else "",
                      "".join(re.findall(r"permutations: (.*), \d+ unchanged", cost.output))]
                     for name, cost in cooks.items()])


if __name__ == "__main__":
    main()
