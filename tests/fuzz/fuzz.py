#!/usr/bin/env python3
"""Runs fuzz targets, each on a corpus that starts from the project's own shaders. `./dev fuzz` builds them first."""

import argparse
import hashlib
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGETS = ["preprocess", "compile", "effect", "config", "pack"]
EXECUTION_FLAGS = "-T cs_6_0 -fspv-target-env=vulkan1.1"
# What the project's own files lack.
EXTRA_WORDS = ["\r", "\r\n", "\\\n", "\x1a", "\u00a0", "\ufeff", "__VA_OPT__", "__has_include", "_Pragma"]
FULL_CONFIG = b"""#ifdef DEBUG
"lit/a b.hlsl" -T vs -E {near,far} -O0 -m 6_6 -o ../x/y -s _debug --compilerOptionsSPIRV "-Zi -fvk-t-shift 8 all"
#else
a.fx --profile=fx --define A={1,2} --compilerOptions "-fvk-bind-register t0 0 1 1 -Wno-error=conversion -HV 2018"
#endif
"""


def without_comments(text: str) -> str:
    return re.sub(r"\n\s*\n", "\n", re.sub(r"(?m)(^|\s)//.*", "", text))


def included_files(path: Path, text: str, found: dict[str, str]) -> dict[str, str]:
    for name in re.findall(r'#\s*include\s*"([^"]+)"', text):
        included = path.parent / name
        if included.is_file() and included.name not in found:
            found[included.name] = included.read_text(errors="replace")
            included_files(included, found[included.name], found)
    return found


def flag_lines(path: Path, text: str) -> list[str]:
    """Every command line that the project compiles the file with."""
    lines = re.findall(r"(?m)^// flags:(.*)", text)
    if path.parent.name == "execution":
        stages = re.findall(r"(?m)^// stage:(.*)", text) or [""]
        return [f"{EXECUTION_FLAGS}{line}{stage}" for line in lines or [""] for stage in stages]
    if path.suffix == ".fx":
        return lines or ["-T fx_5_0"]
    config = (ROOT / "shaders/shaders.cfg").read_text()
    cooked = re.findall(rf"(?m)^{re.escape(path.name)} -T (\w+)(?: -E (\w+))?", config)
    return lines or [f"-T {stage}_6_5 -E {entry or 'main'}" for stage, entry in cooked] or ["-T ps_6_0"]


def shader_seeds() -> Iterator[str]:
    for path in sorted([*ROOT.glob("shaders/**/*.*"), *ROOT.glob("tests/**/*.*")]):
        text = path.read_text(errors="replace") if path.suffix in (".hlsl", ".fx", ".cpp") else ""
        if path.suffix == ".cpp":
            for source in re.findall(r'(?s)R"\((.*?)\)"', text):
                yield f"// flags: -T {'fx_5_0' if 'technique' in source else 'ps_6_0'}\n{source}"
        elif text:
            sections = [f"\n// file: {name}\n{without_comments(body)}"
                        for name, body in included_files(path, text, {}).items()]
            source = re.sub(r'(#\s*include\s*")[^"\n]*/', r"\1", without_comments(text) + "".join(sections))
            for flags in flag_lines(path, text):
                yield f"// flags: {flags.strip()}\n{source}"


def seeds(target: str, build: Path) -> list[bytes]:
    if target == "config":
        return [FULL_CONFIG, *(path.read_bytes() for path in sorted(ROOT.glob("shaders/**/*.cfg")))]
    if target == "pack":
        return [cook_pack(build)]
    texts = list(shader_seeds())
    if target == "preprocess":
        return [text.encode() for text in texts if "#" in text]
    return [text.encode() for text in texts if ("-T fx_" in text.partition("\n")[0]) == (target == "effect")]


def cook_pack(build: Path) -> bytes:
    """A pack that is small enough for a change to have a fair chance of meeting its tables."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.hlsl").write_text("void main() {}")
        Path(folder, "a.cfg").write_text("a.hlsl -T vs -D A={0,1} -D B=1\na.hlsl -T ps -s _lit\n")
        subprocess.run([build.resolve() / "hlslc", "cook", "a.cfg", "-o", "out", "--pack"], cwd=folder, check=True)
        return Path(folder, "out/shaders.pack").read_bytes()


def dictionary(inputs: list[bytes]) -> str:
    words = {word for data in inputs for word in re.findall(rb"[#-]*[A-Za-z_][\w-]{2,30}", data)}
    words.update(word.encode() for word in EXTRA_WORDS)
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in sorted(words))


def run(target: str, build: Path, seconds: int) -> bool:
    folder = build / "fuzz" / target
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    inputs = seeds(target, build)
    for data in inputs:
        (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)
    (folder / "dictionary").write_text(dictionary(inputs))
    # With this much coverage, the entropic schedule takes more time than the compiler does.
    command = [f"{build}/{target}_fuzzer", str(corpus), f"-dict={folder}/dictionary", f"-artifact_prefix={folder}/",
               f"-max_total_time={seconds}", "-max_len=8192", "-timeout=120", "-rss_limit_mb=4096", "-entropic=0",
               "-print_final_stats=1", "-print_funcs=0"]
    return subprocess.run(command, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds the targets")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"{', '.join(TARGETS)}; all by default")
    parser.add_argument("--seconds", type=int, default=60, help="how long each one runs")
    arguments = parser.parse_intermixed_args()
    for target in set(arguments.targets) - set(TARGETS):
        parser.error(f"there is no target '{target}'")
    failed = [target for target in arguments.targets or TARGETS if not run(target, arguments.build, arguments.seconds)]
    for target in failed:
        print(f"{target}: the input that failed is in {arguments.build / 'fuzz' / target}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
