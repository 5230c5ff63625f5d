"""A workspace in a temporary folder, with a server on it. `$` and a letter or digit mark a position in a source."""

import os
import re
import shlex
import tempfile
import unittest
from pathlib import Path

from client import Client, Json, apply_edits, offset_of, path_of, read, write

PROGRAM = shlex.split(os.environ.get("HLSLC", str(Path(__file__).resolve().parents[2] / "build" / "hlslc")))


class ServerTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.outside = Path(folder.name).resolve()
        self.root = self.outside / "my shaders é"
        self.root.mkdir()
        self.marks: dict[str, tuple[str, int]] = {}
        self.client = Client(PROGRAM)
        self.addCleanup(self.client.log.close)
        self.addCleanup(self.client.process.kill)

    def tearDown(self) -> None:
        if self.client.capabilities and self.client.process.poll() is None:
            self.client.stop()

    def uri(self, name: str) -> str:
        return (self.root / name).as_uri()

    def unmark(self, uri: str, marked: str) -> str:
        for count, found in enumerate(re.finditer(r"\$(\w)", marked)):
            self.marks[found[1]] = (uri, found.start() - 2 * count)
        return re.sub(r"\$\w", "", marked)

    def start(self, files: dict[str, str], **initialisation: Json) -> str:
        """Writes the files, and opens the first."""
        for name, marked in files.items():
            write(self.root / name, self.unmark(self.uri(name), marked))
        self.client.initialise(self.root, **initialisation)
        return self.open(next(iter(files)))

    def open(self, name: str) -> str:
        self.client.open(self.uri(name), read(self.root / name))
        return self.uri(name)

    def retype(self, uri: str, marked: str) -> None:
        self.client.edit(uri, 0, len(self.client.texts[uri]), self.unmark(uri, marked))

    def replace(self, uri: str, old: str, new: str) -> None:
        start = self.client.texts[uri].index(old)
        self.client.edit(uri, start, start + len(old), new)

    def text(self, uri: str) -> str:
        return self.client.texts[uri] if uri in self.client.texts else read(path_of(uri))

    def ask(self, method: str, mark: str, **more: Json) -> Json:
        uri, offset = self.marks[mark]
        if uri not in self.client.texts:
            self.client.open(uri, self.text(uri))
        return self.client.ask(method, uri, offset, **more)

    def mark_at(self, uri: str, position: Json) -> str:
        place = (uri, offset_of(self.text(uri), position))
        return next((mark for mark, marked in self.marks.items() if marked == place), "?")

    def places(self, method: str, mark: str, **more: Json) -> str:
        """The marks at the locations in the answer, in order."""
        uri = self.marks[mark][0]
        found = self.ask(method, mark, **more)
        return "".join(sorted(self.mark_at(one.get("uri", uri), one["range"]["start"]) for one in found))

    def renamed_places(self, mark: str, name: str = "fresh") -> str:
        changes = self.ask("rename", mark, newName=name)["changes"]
        return "".join(sorted(self.mark_at(uri, edit["range"]["start"]) for uri in changes for edit in changes[uri]))

    def edited(self, edit: Json, uri: str) -> str:
        return apply_edits(self.text(uri), edit["changes"][uri])

    def messages(self, uri: str) -> list[str]:
        return [one["message"] for one in self.client.diagnostics(uri)]

    def await_message(self, uri: str, part: str) -> Json:
        found = self.client.diagnostics(uri, lambda all_of: any(part in one["message"] for one in all_of))
        return next(one for one in found if part in one["message"])

    def await_silence(self, uri: str) -> None:
        self.client.diagnostics(uri, lambda found: not found)

    def hover(self, mark: str) -> str:
        found = self.ask("hover", mark)
        return str(found["contents"]["value"]) if found else ""

    def labels(self, mark: str, **more: Json) -> list[str]:
        return [item["label"] for item in self.ask("completion", mark, **more)["items"]]

    def command(self, name: str, argument: Json) -> Json:
        return self.client.request("workspace/executeCommand", {"command": name, "arguments": [argument]})
