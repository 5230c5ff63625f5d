"""The database that hlslc_add_shaders writes."""

import json
import subprocess
from pathlib import Path

from client import write
from fixture import PROGRAM, ServerTest

MODULE = Path(__file__).resolve().parents[2] / "cmake" / "hlslcAddShaders.cmake"
PROJECT = f"""
cmake_minimum_required(VERSION 3.25)
project(game NONE)
include("{MODULE}")
add_executable(hlslc::hlslc IMPORTED)
set_target_properties(hlslc::hlslc PROPERTIES IMPORTED_LOCATION "{PROGRAM[0]}")
hlslc_add_shaders(game PROFILE ps_6_0 SOURCES a.hlsl $<0:absent.hlsl> OPTIONS -I ../more
                  DEFINES [[TEXT="a\\\\b"]] "PAIR=1,2>1" "$<$<CONFIG:Debug>:ONE=1;TWO=2>" $<$<CONFIG:Release>:FAST>)
hlslc_add_shaders(game PROFILE vs_6_0 SOURCES a.hlsl ENTRY vertex)
"""


class CMakeTest(ServerTest):
    def test_the_server_takes_its_flags_from_a_cmake_build(self) -> None:
        write(self.root / "CMakeLists.txt", PROJECT)
        write(self.root / "a.hlsl", "")
        subprocess.run(["cmake", "-S", self.root, "-B", self.root / "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug"],
                       check=True, stdout=subprocess.DEVNULL)
        commands = json.loads((self.root / "build/hlslc_commands/Debug/compile_commands.json").read_text())
        self.assertEqual([command["arguments"][2:-1] for command in commands],
                         [["-T", "ps_6_0", "-E", "main", '-DTEXT="a\\\\b"', "-DPAIR=1,2>1", "-DONE=1", "-DTWO=2",
                           "-I", "../more"], ["-T", "vs_6_0", "-E", "vertex"]])
        uri = self.start({"a.hlsl": '#include "b.hlsli"\nfloat main() : SV_Target { return $0TWO; }',
                          "more/b.hlsli": ""})
        self.assertEqual(self.messages(uri), [])
        self.assertIn("#define TWO 2", self.hover("0"))
