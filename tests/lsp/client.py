"""A Language Server Protocol client that drives the real program."""

import json
import os
import queue
import re
import subprocess
import tempfile
import threading
from pathlib import Path
from typing import Any, Callable, Sequence
from urllib.parse import unquote, urlparse

Json = Any

# Only a hang takes this long.
PATIENCE = float(os.environ.get("HLSLC_LSP_PATIENCE", "300"))

CAPABILITIES = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    },
    "workspace": {"semanticTokens": {"refreshSupport": True}},
}


class Failure(Exception):
    """An error response."""

    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


def path_of(uri: str) -> Path:
    return Path(unquote(urlparse(uri).path))


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def line_starts(text: str) -> list[int]:
    return [0] + [found.end() for found in re.finditer(r"\r\n|\r|\n", text)]


def position_of(text: str, offset: int) -> Json:
    starts = line_starts(text[:offset])
    return {"line": len(starts) - 1, "character": units(text[starts[-1]:offset])}


def offset_of(text: str, position: Json) -> int:
    offset: int = line_starts(text)[position["line"]]
    left = position["character"]
    while left > 0:
        left -= units(text[offset])
        offset += 1
    return offset


def text_in(text: str, span: Json) -> str:
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


def apply_edits(text: str, edits: Sequence[Json]) -> str:
    spans = [(offset_of(text, edit["range"]["start"]), offset_of(text, edit["range"]["end"]), edit["newText"])
             for edit in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def read(path: Path) -> str:
    """With its own line ends, but without a byte-order mark, as editors do."""
    return path.read_bytes().decode("utf-8-sig", "surrogateescape")


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode("utf-8", "surrogateescape"))


class Client:
    def __init__(self, program: Sequence[str]) -> None:
        self.log = tempfile.TemporaryFile()
        self.process = subprocess.Popen([*program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=self.log)
        self.inbox: queue.Queue[Json] = queue.Queue()
        self.last_id = 0
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.published: dict[str, Json] = {}
        self.notices: list[Json] = []
        self.capabilities: Json = None
        threading.Thread(target=self._read_output, daemon=True).start()

    def _read_output(self) -> None:
        output = self.process.stdout
        assert output
        while header := output.readline():
            output.readline()
            self.inbox.put(json.loads(output.read(int(header.split(b":")[1]))))
        self.inbox.put(None)

    def send_bytes(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    @staticmethod
    def frame(body: bytes) -> bytes:
        return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)

    def send(self, *messages: Json) -> None:
        self.send_bytes(b"".join(self.frame(json.dumps({"jsonrpc": "2.0", **one}).encode()) for one in messages))

    def notify(self, method: str, parameters: Json = None) -> None:
        self.send({"method": method, "params": parameters})

    def errors(self) -> str:
        self.log.seek(0)
        return self.log.read().decode(errors="replace")

    def wait_for(self, is_wanted: Callable[[Json], bool]) -> Json:
        while True:
            try:
                message = self.inbox.get(timeout=PATIENCE)
            except queue.Empty:
                self.process.kill()
                raise AssertionError("the server hangs") from None
            assert message is not None, f"the server ended with status {self.process.wait()}\n{self.errors()}"
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            elif "method" in message:
                self.notices = [*self.notices[-99:], message]
                if "id" in message:
                    self.send({"id": message["id"], "result": None})
            if is_wanted(message):
                return message

    def start_request(self, method: str, parameters: Json) -> int:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": parameters})
        return self.last_id

    def finish_request(self, number: Json) -> Json:
        response = self.wait_for(lambda message: "method" not in message and message["id"] == number)
        if "error" in response:
            raise Failure(response["error"])
        return response["result"]

    def request(self, method: str, parameters: Json = None) -> Json:
        return self.finish_request(self.start_request(method, parameters))

    def initialise(self, root: Path | None, **more: Json) -> None:
        parameters = {"rootUri": root and root.as_uri(), "capabilities": CAPABILITIES, **more}
        self.capabilities = self.request("initialize", parameters)["capabilities"]
        self.notify("initialized", {})

    def open(self, uri: str, text: str) -> None:
        self.texts[uri], self.versions[uri] = text, self.versions.get(uri, 0) + 1
        document = {"uri": uri, "languageId": "hlsl", "version": self.versions[uri], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def close(self, uri: str) -> None:
        del self.texts[uri]
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def edit(self, uri: str, start: int, end: int, new: str) -> None:
        text = self.texts[uri]
        change = {"range": {"start": position_of(text, start), "end": position_of(text, end)}, "text": new}
        self.texts[uri] = text[:start] + new + text[end:]
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def diagnostics(self, uri: str, until: Callable[[list[Json]], bool] = lambda _: True) -> list[Json]:
        """The first that are published for the document's current version and pass the test."""
        def is_ready(_: Json = None) -> bool:
            latest = self.published.get(uri)
            return bool(latest and latest.get("version") == self.versions[uri] and until(latest["diagnostics"]))

        if not is_ready():
            self.wait_for(is_ready)
        return list(self.published[uri]["diagnostics"])

    def cursor(self, uri: str, offset: int) -> Json:
        return {"textDocument": {"uri": uri}, "position": position_of(self.texts[uri], offset)}

    def ask(self, method: str, uri: str, offset: int = 0, **more: Json) -> Json:
        return self.request(f"textDocument/{method}", {**self.cursor(uri, offset), **more})

    def memory(self, figure: str) -> float:
        """VmRSS or VmHWM, in MB. Linux only, as is `cpu_seconds`."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{figure}:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        folder = f"/proc/{self.process.pid}/task"
        return sum(int(Path(folder, task, "schedstat").read_text().split()[0]) for task in os.listdir(folder)) / 1e9

    def wait_for_exit(self) -> int:
        assert self.process.stdin and self.process.stdout
        status = self.process.wait(PATIENCE)
        self.process.stdin.close()
        return status

    def stop(self) -> None:
        self.request("shutdown")
        self.notify("exit")
        status = self.wait_for_exit()
        assert status == 0 and not self.errors(), f"status {status}\n{self.errors()}"
