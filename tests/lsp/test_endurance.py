"""Short runs of what replay.py and latency.py do at length."""

import unittest

import replay
from fixture import PROGRAM, ServerTest


class ReplayTest(unittest.TestCase):
    def test_random_edits_and_requests(self) -> None:
        folders = [replay.REPOSITORY / "shaders", replay.REPOSITORY / "tests" / "diagnostics"]
        self.assertRegex(replay.run(PROGRAM, folders, seed=1, seconds=3600, steps=1500), r"and 150\d requests")


class MemoryTest(ServerTest):
    def test_memory_stays_level_over_10000_edits(self) -> None:
        text = '#include "b.hlsli"\nfloat4 main() : SV_Target { float name0 = 1; return tint; }'
        uri = self.start({"a.hlsl": text, "b.hlsli": "float4 tint;"})
        sizes = []
        for count in range(10000):
            self.replace(uri, f"name{count} ", f"name{count + 1} ")
            self.client.diagnostics(uri)
            if count % 10 == 0:
                self.client.ask("hover", uri, len(text) - 4)
                self.client.ask("completion", uri, len(text) - 4)
                sizes.append(self.client.memory("VmRSS"))
        self.assertLess(sizes[-1] - sizes[100], 3)
