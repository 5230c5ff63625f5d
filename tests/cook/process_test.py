#!/usr/bin/env python3
"""Tests `hlslc cook` as a process: killed, out of disk, beside other cooks, on a terminal and watching.

Usage: process_test.py HLSLC [unittest's arguments]. It needs Linux, strace and a C compiler.
"""

import fcntl
import itertools
import json
import os
import pty
import select
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

Files = dict[str, bytes]

HLSLC = os.path.abspath(sys.argv[1])
INCLUDE = Path(__file__).resolve().parents[2] / "include"
SHADER = '#include "bias.h"\nfloat main() : SV_Target { return A + BIAS; }'
COOK = [HLSLC, "cook", "cfg", "-o", "out", "-j1", "--pack", "--blobs", "--headers", "--cache", "cache"]
# Between two of these calls, what is on the disk stays the same. Each architecture has only some of them.
CHANGES = ["write", "?rename", "?renameat", "?renameat2", "?unlink", "?unlinkat", "?mkdir", "?mkdirat"]

C_CLIENT = r"""
#include <assert.h>
#include <hlslc/pack.h>
#include <stdio.h>
#include "out/a.spirv.h"
#include "out/a.spv.h"
#include "out/x/a_1__.spv.h"

int main(void) {
  static uint32_t bytes[1 << 16];
  const size_t size = fread(bytes, 1, sizeof bytes, fopen("out/shaders.pack", "rb"));
  const char* defines[] = {"A=1"};
  const hlslc_pack_key key = {.file = "a.hlsl", .defines = defines, .define_count = 1};
  hlslc_pack pack;
  hlslc_pack_shader shader;
  assert(hlslc_pack_open(&pack, bytes, size) == HLSLC_PACK_OK);
  assert(hlslc_pack_find(&pack, &key, &shader) == HLSLC_PACK_OK);
  assert(strcmp(g_a_spv[1].defines, "A=1") == 0 && g_a_spv[1].size == shader.code.size);
  assert(memcmp(g_a_spv[1].words, shader.code.words, shader.code.size) == 0);
  fputs(g_x_a_1___spv[0].defines, stderr);
  fwrite(g_a_spirv, 1, sizeof g_a_spirv, stdout);
}
"""


def outputs(folder: str = "out") -> Files:
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    bookkeeping = {".hlslc/lock", ".hlslc/record", ".hlslc/files"}
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return {name: content for name, content in files.items() if name not in bookkeeping}


def run(command: list[str]) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, capture_output=True, check=False, timeout=120)


def with_fault(call: str, fault: str) -> list[str]:
    return ["strace", "-o", "strace.log", "-e", f"trace={call}", "-e", f"inject={call}:{fault}", *COOK]


def read_until(stream: int, wanted: bytes) -> bytes:
    text = b""
    while wanted not in text:
        if not select.select([stream], [], [], 60)[0] or not (piece := os.read(stream, 4096)):
            raise AssertionError(f"expected {wanted!r} after {text!r}")
        text += piece
    return text


class CookTest(unittest.TestCase):
    """Starts each test with the output of an earlier cook in out/, and with changes that the next must follow."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)
        Path("a.hlsl").write_text(SHADER)
        Path("bias.h").write_text("#define BIAS 1")
        Path("cfg").write_text("a.hlsl -T ps -D A={0,1}\na.hlsl -T ps -D A=7 -s _old")
        self.old = self.cook()
        shutil.copytree("out", "saved/out")
        shutil.copytree("cache", "saved/cache")
        Path("bias.h").write_text("#define BIAS 2")
        Path("cfg").write_text("a.hlsl -T ps -D A={0,1}\na.hlsl -T ps -D A=7 -o new")
        self.new = self.cook()
        self.restore()

    def cook(self, *options: str) -> Files:
        result = run([*COOK, *options])
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return outputs()

    def restore(self) -> None:
        for name in ("out", "cache"):
            shutil.rmtree(name)
            shutil.copytree(f"saved/{name}", name)

    def assert_usable(self, files: Files) -> None:
        """Each file is whole, from one cook or the other, and the manifest's are all there."""
        for name, content in files.items():
            if not name.endswith(".tmp"):
                self.assertIn(content, (self.old.get(name), self.new.get(name)), name)
        wanted = self.new if files["manifest.json"] == self.new["manifest.json"] else self.old
        self.assertLessEqual(wanted.keys(), files.keys())

    def assert_failed_cleanly(self, files: Files) -> None:
        self.assert_usable(files)
        self.assertFalse([name for name in files if name.endswith(".tmp")])
        gathered = {name: content for name, content in files.items() if not name.startswith("modules/")}
        self.assertTrue(gathered.items() <= self.old.items() or self.new.items() <= files.items())

    def test_a_kill_at_any_moment(self) -> None:
        kills = 0
        for call in CHANGES:
            for count in itertools.count(1):
                self.restore()
                result = run(with_fault(call, f"signal=KILL:when={count}"))
                if result.returncode == 0:
                    break
                self.assertEqual(result.returncode, -signal.SIGKILL, result.stderr)
                kills += 1
                with self.subTest(call=call, count=count):
                    self.assert_usable(outputs())
                    self.assertEqual(self.cook(), self.new)
        self.assertGreater(kills, 30)

    def test_what_a_killed_cook_wrote_goes_when_the_config_drops_it(self) -> None:
        for count in itertools.count(1):
            self.restore()
            run(with_fault("?rename,?renameat,?renameat2", f"signal=KILL:when={count}"))
            if "new/a.spirv" in outputs():
                break
            self.assertLess(count, 100)
        Path("cfg").write_text("a.hlsl -T ps -D A={0,1}")
        self.assertEqual([name for name in self.cook() if name.startswith("new/")], [])

    def test_any_write_may_find_the_disk_full(self) -> None:
        failures = 0
        for count in itertools.count(1):
            self.restore()
            result = run(with_fault("write", f"error=ENOSPC:when={count}"))
            if b"INJECTED" not in Path("strace.log").read_bytes():
                break
            with self.subTest(count=count):
                self.assertIn(b"the disk is full", result.stderr)
                if result.returncode == 0:
                    self.assertIn(b"warning: the cache was not updated", result.stderr)
                    self.assertEqual(outputs(), self.new)
                else:
                    failures += 1
                    self.assert_failed_cleanly(outputs())
                self.assertEqual(self.cook(), self.new)
        self.assertGreater(failures, 8)

    def test_a_file_system_that_fills(self) -> None:
        os.mkdir("disk")
        private = ["unshare", "--map-root-user", "--mount"]
        if run([*private, "mount", "-t", "tmpfs", "none", "disk"]).returncode != 0:
            self.skipTest("this user cannot mount a private tmpfs")
        script = """mount -t tmpfs -o size=$0k none disk && cp -r saved/out disk || exit 9
                    "$@" -o disk/out; status=$?; rm -r out; cp -r disk/out out; exit $status"""
        used = sum(-(-path.stat().st_size // 4096) * 4 for path in Path("out").rglob("*") if path.is_file())
        for size in itertools.count(used, 4):
            result = run([*private, "sh", "-c", script, str(size), *COOK])
            if result.returncode == 0:
                break
            self.assertEqual(result.returncode, 1, result.stderr)
            self.assertIn(b"the disk is full", result.stderr)
            self.assert_failed_cleanly(outputs())
            self.assertEqual(self.cook(), self.new)
        self.assertGreater(size, used + 16)
        self.assertEqual(outputs(), self.new)

    def test_cooks_share_a_small_cache_and_a_folder_at_once(self) -> None:
        Path("cfg").write_text("a.hlsl -T ps -D A={0,1,2,3,4,5,6,7}{0,1,2,3,4,5,6,7}")
        expected = self.cook("--cache", "another")
        folders = ["out1", "out2", "out3", "out3"]
        cooks = [subprocess.Popen([*COOK, "-j2", "--cache-size", "256K", "-o", folder], stdout=subprocess.DEVNULL,
                                  stderr=subprocess.PIPE) for folder in folders]
        self.assertEqual([(cook.communicate()[1], cook.returncode) for cook in cooks], [(b"", 0)] * len(cooks))
        for folder in folders:
            self.assertEqual(outputs(folder), expected)
        size = sum(-(-path.stat().st_size // 4096) * 4 for path in Path("cache").glob("*/*/*"))
        self.assertLessEqual(size, 256 + len(cooks) * 256 // 32)

    def test_headers_and_the_pack_in_c(self) -> None:
        Path("cfg").write_text('a.hlsl -T ps -D A={0,1}\na.hlsl -T ps -o x -s _1__ -D A=0 -D B=\\"??/*/\\n\u00e9\\"')
        files = self.cook("--header-blobs")
        Path("client.c").write_text(C_CLIENT)
        subprocess.run(["cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I", INCLUDE, "client.c"],
                       check=True)
        result = run(["./a.out"])
        self.assertEqual(result.stderr.decode(), 'A=0 B="??/*/\\n\u00e9"')
        self.assertEqual(result.stdout, files["a.spirv"])

    def test_a_terminal_gets_a_bar(self) -> None:
        terminal, device = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, device)
        # A header that comes through a pipe holds the cook up for as long as it takes to be worth a bar.
        os.remove("bias.h")
        os.mkfifo("bias.h")
        command = [HLSLC, "cook", "cfg", "-o", "fresh", "-j1"]
        with subprocess.Popen(command, stdout=device, stderr=device, env={"TERM": "xterm", "NO_COLOR": "1"}):
            with open("bias.h", "w", encoding="utf-8") as header:
                time.sleep(0.15)
                header.write("#define BIAS 2")
        self.assertRegex(read_until(terminal, b"modules"), rb"^\r\[#{8} {16}\] 1 of 3 permutations, \d+ s left")

    def test_watch(self) -> None:
        with subprocess.Popen([*COOK, "--watch", "-I", "later"], stderr=subprocess.PIPE) as cook:
            try:
                assert cook.stderr
                stream = cook.stderr.fileno()

                def after_saving(name: str, text: str) -> bytes:
                    Path("saving").write_text(text)
                    os.renames("saving", name)
                    return read_until(stream, b"watching")

                read_until(stream, b"watching")
                self.assertEqual(outputs(), self.new)
                with open("out/.hlslc/lock", "wb") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                self.assertIn(b"error: ", after_saving("bias.h", '#include "new.h"'))
                self.assertEqual(outputs(), self.new)
                self.assertIn(b"3 compiled", after_saving("later/new.h", "#define BIAS 5"))
                self.assertIn(b"cfg:1: error: ", after_saving("cfg", "a.hlsl"))
                self.assertIn(b"1 unchanged", after_saving("cfg", "a.hlsl -T ps -D A=1"))
                self.assertEqual(len(json.loads(outputs()["manifest.json"])["shaders"]), 1)
            finally:
                cook.terminate()

    def test_watching_sees_response_files_and_edits_that_keep_size_and_time(self) -> None:
        Path("flags").write_text("-DSPARE")
        with subprocess.Popen([*COOK, "--watch", "@flags"], stderr=subprocess.PIPE) as cook:
            try:
                assert cook.stderr
                read_until(cook.stderr.fileno(), b"watching")
                time.sleep(2.5)  # until then, it also compares contents
                before = os.stat("bias.h")
                with open("bias.h", "r+", encoding="utf-8") as header:
                    header.write("#define BIAS 3")
                os.utime("bias.h", ns=(before.st_atime_ns, before.st_mtime_ns))
                self.assertIn(b"3 compiled", read_until(cook.stderr.fileno(), b"watching"))
                Path("saving").write_text("--header-blobs")
                os.rename("saving", "flags")
                read_until(cook.stderr.fileno(), b"watching")
                self.assertIn("a.spirv.h", outputs())
            finally:
                cook.terminate()

    def test_watching_takes_no_more_memory_with_each_round(self) -> None:
        with subprocess.Popen([*COOK, "--watch", "-j3"], stderr=subprocess.PIPE) as cook:
            try:
                assert cook.stderr
                if b"__asan_init" in Path(HLSLC).read_bytes():
                    self.skipTest("AddressSanitizer holds on to what is freed")
                pages = []
                for bias in range(3, 15):
                    read_until(cook.stderr.fileno(), b"watching")
                    pages.append(int(Path(f"/proc/{cook.pid}/statm").read_text().split()[1]))
                    Path("saving").write_text(f"// {'long ' * 200_000}\n#define BIAS {bias}")
                    os.rename("saving", "bias.h")
                self.assertLess((pages[-1] - pages[3]) * os.sysconf("SC_PAGE_SIZE"), 7 << 20)
            finally:
                cook.terminate()


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
