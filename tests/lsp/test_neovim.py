"""Headless Neovim, set up with the lines that the manual gives."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import write
from fixture import PROGRAM

HERE = Path(__file__).resolve().parent


class NeovimTest(unittest.TestCase):
    def test_open_error_fix_definition_completion_and_rename(self) -> None:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary).resolve()
            root = folder / "my game"
            write(root / "include" / "light.hlsli", "struct Light {\n  float3 colour;\n  float range;\n};\n")
            write(root / "pixel.hlsl", '#include "light.hlsli"\r\nConstantBuffer<Light> light;\r\n'
                                       "float3 main() : SV_Target {\r\n  return /* 𝄞 */ light.color;\r\n}\r\n")
            (root / ".git").mkdir()
            [settings] = re.findall(r"```lua\n(.*?)```", (HERE.parents[1] / "docs" / "editors.md").read_text(),
                                    re.DOTALL)
            write(folder / "init.lua", settings)
            (folder / "hlslc").symlink_to(Path(PROGRAM[0]).resolve())
            homes = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ["CONFIG", "DATA", "STATE", "CACHE"]}
            done = subprocess.run([os.environ.get("NVIM", "nvim"), "--headless", "-u", folder / "init.lua", "-i",
                                   "NONE", "-n", "-l", HERE / "neovim.lua"], cwd=root, capture_output=True, text=True,
                                  timeout=300,
                                  env={**os.environ, **homes, "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"})
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn("  return /* 𝄞 */ light.tint * light.range;\r\n", (root / "pixel.hlsl").read_bytes().decode())
            self.assertIn("float3 tint;", (root / "include" / "light.hlsli").read_text())
