#!/usr/bin/env python3
"""Times `hlslc cook` on the uber-shader. docs/cook.md explains the rows."""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "shaders/uber"


@dataclass
class Run:
    seconds: float
    megabytes: float
    summary: str


@dataclass
class Workload:
    hlslc: str
    config: Path

    @property
    def output(self) -> Path:
        return self.config.with_suffix(".out")

    def recook(self, threads: int) -> Run:
        command = [self.hlslc, "cook", str(self.config), "-o", str(self.output), f"-j{threads}"]
        with tempfile.TemporaryFile("w+") as log:
            streams = [(os.POSIX_SPAWN_DUP2, log.fileno(), stream) for stream in (1, 2)]
            start = time.perf_counter()
            _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=streams), 0)
            seconds = time.perf_counter() - start
            log.seek(0)
            text = log.read()
        if status:
            sys.exit(text)
        return Run(seconds, usage.ru_maxrss / 1024, re.findall(r"(\d+ permutations: .*) in ", text)[0])

    def cook(self, threads: int) -> Run:
        shutil.rmtree(self.output, ignore_errors=True)
        return self.recook(threads)

    def compile_each(self, jobs: int) -> float:
        """One process for each permutation of the last cook, each of which has to give the cook's bytes."""
        shaders = json.loads((self.output / "manifest.json").read_bytes())["shaders"]
        with tempfile.TemporaryDirectory(dir=self.config.parent) as folder:
            lines = []
            for number, shader in enumerate(shaders):
                target = ["-fspv-target-env=vulkan1.2"] if shader["file"] == "uber.hlsl" else []
                lines.append(" ".join([shader["file"], "-T", shader["profile"], *target, "-Fo",
                                       f"{Path(folder).name}/{number}.spv", *(f"-D{d}" for d in shader["defines"])]))
            start = time.perf_counter()
            subprocess.run(["xargs", "-L1", f"-P{jobs}", self.hlslc], input="\n".join(lines), text=True, check=True,
                           cwd=self.config.parent)
            seconds = time.perf_counter() - start
            for number, shader in enumerate(shaders):
                if Path(folder, f"{number}.spv").read_bytes() != (self.output / shader["module"]).read_bytes():
                    sys.exit(f"the cook differs from a single compile: {shader}")
        return seconds


def make_workloads(hlslc: str, folder: Path) -> tuple[Workload, Workload, Workload]:
    """The config as it is; ten times as large, through a macro that the pixel shaders read; and with nothing equal."""
    shutil.copytree(SOURCES, folder)
    lines = [line for line in (folder / "uber.cfg").read_text().splitlines() if not line.startswith("//")]
    (folder / "tenfold.cfg").write_text("".join(line + " -D MIP_BIAS={0,1,2,3,4,5,6,7,8,9}\n" for line in lines))
    pixel = next(line for line in lines if "-T ps" in line)
    (folder / "distinct.cfg").write_text(re.sub(r"-D (PASS|SKINNING)=\S+", "", pixel))
    usual, tenfold, distinct = (Workload(hlslc, folder / f"{name}.cfg") for name in ("uber", "tenfold", "distinct"))
    return usual, tenfold, distinct


def measure(workloads: tuple[Workload, Workload, Workload], jobs: int, rounds: int) -> dict[str, list[Run]]:
    """Takes the cases in turn, so that a change in the machine's load affects them alike."""
    usual, tenfold, distinct = workloads
    runs: dict[str, list[Run]] = defaultdict(list)
    for _ in range(rounds):
        runs["one"].append(usual.cook(1))
        runs["two"].append(usual.cook(2))
        runs["cold"].append(runs["two"][-1] if jobs == 2 else usual.cook(jobs))
        runs["unchanged"] += [usual.recook(jobs) for _ in range(3)]
        runs["distinct"].append(distinct.cook(jobs))
        runs["tenfold"].append(tenfold.cook(jobs))
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hlslc")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        workloads = make_workloads(os.path.abspath(options.hlslc), Path(folder, "uber"))
        # The manifests come later: a child's peak memory counts from this script's size when it starts.
        runs = measure(workloads, options.jobs, options.rounds)
        each, each_distinct = workloads[0].compile_each(options.jobs), workloads[2].compile_each(options.jobs)

    seconds = {name: statistics.median(run.seconds for run in case) for name, case in runs.items()}
    memory = {name: max(run.megabytes for run in case) for name, case in runs.items()}
    cold = seconds["cold"]
    for name in ("cold", "tenfold", "distinct"):
        print(f"{name}: {runs[name][0].summary}")
    print(f"\n| On {options.jobs} cores | Seconds | Peak MB | Ratio |\n|---|---|---|---|")
    print(f"| One process for each permutation | {each:.2f} | | {each / cold:.1f}x the cold cook |")
    for name, title, ratio in [
        ("cold", "Cold cook", ""),
        ("one", "Cold cook, one thread", f"{seconds['one'] / seconds['two']:.2f}x two threads"),
        ("unchanged", "Unchanged recook", f"{100 * seconds['unchanged'] / cold:.1f}% of the cold cook"),
        ("tenfold", "Ten times the permutations", f"{seconds['tenfold'] / cold:.1f}x the cold cook"),
        ("distinct", "Distinct permutations only", f"processes take {each_distinct / seconds['distinct']:.2f}x"),
    ]:
        print(f"| {title} | {seconds[name]:.3f} | {memory[name]:.0f} | {ratio} |")


if __name__ == "__main__":
    main()
