#!/usr/bin/env python3
"""Builds bazel/hlslc.bzl's rule in two clean workspaces that share an HTTP cache, which nginx serves on loopback.

Usage: bazel_test.py HLSLC. It needs bazel, and nginx with WebDAV.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

HLSLC = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]
SHARDS = 3

BUILD = f"""load("//:hlslc.bzl", "hlslc_cook")

hlslc_cook(
    name = "cooked",
    compiler = "//:hlslc",
    config = "all.cfg",
    srcs = glob(["**/*.hlsl", "**/*.hlsli", "**/*.fx"]),
    includes = ["include"],
    options = ["-DEFFECTS", "-m", "6_2"],
    outputs = ["pack", "blobs"],
    shards = {SHARDS},
)
"""

CONFIG = """pbr.hlsl -T ps -D NORMAL_MAP={0,1} -D SHADOWS={0,1}
on_the_path.hlsl -T ps
#ifdef EFFECTS
lantern.fx -T fx_2_0
#endif
"""

NGINX = """daemon off;
master_process off;
pid nginx.pid;
events {}
http {
  access_log off;
  log_not_found off;
  client_body_temp_path body; proxy_temp_path body; fastcgi_temp_path body; uwsgi_temp_path body; scgi_temp_path body;
  server {
    listen 127.0.0.1:%d;
    root cache;
    dav_methods PUT;
    create_full_put_path on;
    client_max_body_size 0;
  }
}
"""


def files_in(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file() and ".hlslc" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


class BazelTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (self.folder / "nginx.conf").write_text(NGINX % self.port)
        program = shutil.which("nginx") or "/usr/sbin/nginx"
        nginx = subprocess.Popen([program, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"])
        self.addCleanup(nginx.wait)
        self.addCleanup(nginx.terminate)
        # It writes this file once it is listening.
        while not (self.folder / "nginx.pid").exists():
            self.assertIsNone(nginx.poll(), "nginx did not start")
            time.sleep(0.05)

    def make_workspace(self, name: str) -> Path:
        workspace = self.folder / name
        shutil.copytree(ROOT / "shaders", workspace / "shaders", ignore=shutil.ignore_patterns("uber"))
        shutil.copy(ROOT / "bazel/hlslc.bzl", workspace)
        shutil.copy(HLSLC, workspace / "hlslc")
        (workspace / "WORKSPACE").touch()
        (workspace / "BUILD").write_text('exports_files(["hlslc"])')
        (workspace / "shaders/BUILD").write_text(BUILD)
        (workspace / "shaders/all.cfg").write_text(CONFIG)
        (workspace / "shaders/on_the_path.hlsl").write_text("#include <scene.hlsli>\nvoid main(Varyings input) {}")
        return workspace

    def build(self, workspace: Path) -> dict[str, int]:
        """Returns how many actions ran in each way. With --batch, no server is left behind."""
        result = subprocess.run(
            ["bazel", "--batch", "--nohome_rc", f"--output_user_root={self.folder}/bazel",
             "--host_jvm_args=-XX:TieredStopAtLevel=1", "--host_jvm_args=-XX:+UseSerialGC",
             "build", "//shaders:cooked", f"--remote_cache=http://127.0.0.1:{self.port}", "--spawn_strategy=sandboxed",
             "--nosandbox_debug", "--experimental_repository_disable_download", "--color=no", "--curses=no"],
            cwd=workspace, capture_output=True, text=True, check=False, env={**os.environ, "USER": "test"})
        self.assertEqual(result.returncode, 0, result.stderr)
        summary = re.findall(r"\d+ process(?:es)?: (.*)\.", result.stderr)[-1]
        return {way: int(count) for count, way in re.findall(r"(\d+) ([^,]+)", summary) if way != "internal"}

    def test_a_second_workspace_compiles_nothing(self) -> None:
        first, second = self.make_workspace("first"), self.make_workspace("second")
        ways = self.build(first)
        self.assertEqual([(way.endswith("sandbox"), count) for way, count in ways.items()], [(True, SHARDS + 1)])
        self.assertEqual(self.build(second), {"remote cache hit": SHARDS + 1})

        subprocess.run([HLSLC, "cook", "shaders/all.cfg", "-o", "direct", "-I", "shaders/include", "-DEFFECTS",
                        "-m", "6_2", "--pack", "--blobs", "--quiet"], cwd=first, check=True)
        expected = files_in(first / "direct")
        self.assertIn("shaders.pack", expected)
        for workspace in (first, second):
            self.assertEqual(files_in(workspace / "bazel-bin/shaders/cooked"), expected)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
