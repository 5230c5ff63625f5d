"""The life cycle, positions, URIs, and messages that are cancelled or malformed."""

import os
import subprocess

from client import Failure, Json, text_in, write
from fixture import PROGRAM, ServerTest


class LifeCycleTest(ServerTest):
    def code_of(self, method: str, parameters: Json = None) -> int:
        with self.assertRaises(Failure) as caught:
            self.client.request(method, parameters)
        return caught.exception.code

    def test_requests_out_of_turn(self) -> None:
        self.assertEqual(self.code_of("textDocument/hover"), -32002)
        self.client.initialise(self.root)
        self.assertEqual(self.code_of("initialize", {}), -32600)
        self.assertEqual(self.code_of("textDocument/unheardOf"), -32601)
        self.assertIsNone(self.client.request("shutdown"))
        self.assertEqual(self.code_of("workspace/symbol", {"query": ""}), -32600)
        self.client.notify("exit")
        self.assertEqual(self.client.wait_for_exit(), 0)

    def test_the_server_ends_with_its_input(self) -> None:
        self.assertEqual(subprocess.run([*PROGRAM, "lsp", "--stdio"],
                                        input=b"Content-Length: 99\r\n\r\n{").returncode, 1)
        refused = subprocess.run([*PROGRAM, "lsp", "--port=1"], capture_output=True, text=True)
        self.assertEqual((refused.returncode, refused.stderr.splitlines()[0]), (1, "Usage: hlslc lsp"))

    def test_malformed_messages_get_errors_and_change_nothing(self) -> None:
        uri = self.start({"a.hlsl": "static int $0n; int f() { return $1n; }"})
        for body, code in [(b"{", -32700), (b"", -32700), (b"[" * 200000, -32700),
                           (b"[" * 99999 + b"]" * 99999, -32600),
                           (b"7", -32600), (b'{"id": {}, "method": "shutdown"}', -32600), (b'{"method": 1}', -32600)]:
            self.client.send_bytes(self.client.frame(body))
            with self.assertRaises(Failure) as caught:
                self.client.finish_request(None)
            self.assertEqual(caught.exception.code, code, body[:20])
        self.client.send_bytes(b"noise\r\nContent-Length: many\r\n\r\n")
        document = {"uri": uri}
        malformed: list[Json] = [None, [], {"textDocument": 1}, {"textDocument": document},
                                 {"textDocument": document, "position": {"line": "0", "character": 0}}]
        for parameters in malformed:
            self.assertEqual(self.code_of("textDocument/hover", parameters), -32602)
            self.client.notify("textDocument/didOpen", parameters)
        changes = [{"text": "gone"}, {"range": {}, "text": ""}]
        self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
        self.assertEqual(self.places("definition", "1"), "0")
        far = {"line": 1e30, "character": -4}
        self.assertIsNone(self.client.request("textDocument/hover", {"textDocument": document, "position": far}))

    def test_a_message_may_come_in_pieces_and_with_other_headers(self) -> None:
        self.client.initialise(self.root)
        body = b'{"jsonrpc": "2.0", "id": "one", "method": "workspace/symbol", "params": {"query": ""}}'
        for byte in b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n%s" % (len(body), body):
            self.client.send_bytes(bytes([byte]))
        self.assertEqual(self.client.finish_request("one"), [])

    def test_a_cancelled_request_is_answered_once(self) -> None:
        uri = self.start({"a.hlsl": "static int $0n;"})
        request = {"id": 900, "method": "textDocument/references", "params": self.client.cursor(uri, 11)}
        cancel = {"method": "$/cancelRequest", "params": {"id": 900}}
        self.client.send(request, cancel, cancel)
        with self.assertRaises(Failure) as caught:
            self.client.finish_request(900)
        self.assertEqual(caught.exception.code, -32800)
        number = self.client.start_request("workspace/symbol", {"query": "n"})
        self.assertEqual(self.client.wait_for(lambda message: "method" not in message)["id"], number)

    def test_only_the_workspace_and_regular_files_are_read(self) -> None:
        write(self.outside / "other" / "secret.hlsl", "static int secret;")
        (self.root / "link").symlink_to(self.outside / "other")
        (self.root / "loop").symlink_to(self.root)
        os.mkfifo(self.root / "pipe.hlsl")
        os.mkfifo(self.root / "compile_flags.txt")
        uri = self.start({"a.hlsl": '#include "pipe.hlsl"'})
        self.assertEqual(self.messages(uri), ["cannot find the included file 'pipe.hlsl'"])
        self.assertEqual(self.client.request("workspace/symbol", {"query": "secret"}), [])
        document = {"textDocument": {"uri": (self.outside / "other" / "secret.hlsl").as_uri()}}
        self.assertEqual(self.code_of("textDocument/documentSymbol", document), -32803)


class PositionTest(ServerTest):
    def test_utf16_with_every_line_end_and_a_byte_order_mark(self) -> None:
        self.client.initialise(self.root)
        uri = self.uri("a.hlsl")
        marked = "\ufeffstatic int $0n;\r\n/* 𝄞é */ int f() {\r/* 𝄞 */ return $1n + /* 𝄞 */ m; }\n"
        self.client.open(uri, self.unmark(uri, marked))
        self.assertEqual(text_in(self.text(uri), self.client.diagnostics(uri)[0]["range"]), "m")
        self.assertEqual(self.places("definition", "1"), "0")
        self.replace(uri, "m;", "n;")
        self.assertEqual(self.messages(uri), [])
        self.assertEqual(self.edited(self.ask("rename", "0", newName="k"), uri),
                         "\ufeffstatic int k;\r\n/* 𝄞é */ int f() {\r/* 𝄞 */ return k + /* 𝄞 */ k; }\n")

    def test_half_a_character_does_not_lose_the_edit(self) -> None:
        uri = self.start({"a.hlsl": "/* */ static int n = 1;"})
        self.client.edit(uri, 2, 2, "\ud834")
        self.replace(uri, "1;", "absent;")
        self.assertEqual(text_in(self.text(uri), self.client.diagnostics(uri)[0]["range"]), "absent")

    def test_utf8_positions_where_the_client_prefers_them(self) -> None:
        uri = self.start({"a.hlsl": "/*𝄞*/ static int n = absent;"},
                         capabilities={"general": {"positionEncodings": ["utf-8", "utf-16"]}})
        self.assertEqual(self.client.capabilities["positionEncoding"], "utf-8")
        self.assertEqual(self.client.diagnostics(uri)[0]["range"]["start"]["character"], 24)

    def test_drive_letters_in_any_spelling(self) -> None:
        self.client.initialise(None)
        header, shader = "file:///C:/My%20Game/b.hlsli", "file:///c%3A/My%20Game/src/a.hlsl"
        self.client.open(header, self.unmark(header, "static int $0n;"))
        self.client.open(shader, self.unmark(shader, '#include "..\\b.hlsli"\nint f() { return $1n; }'))
        self.assertEqual(self.messages(shader), [])
        self.assertEqual(self.places("definition", "1"), "0")
        self.assertEqual(self.renamed_places("0"), "01")
