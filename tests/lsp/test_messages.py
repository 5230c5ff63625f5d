"""Messages as you type, their fixes, and the flags that they are found with."""

import json

from client import text_in, write
from fixture import ServerTest

PIXEL = "float4 main() : SV_Target {{ return {}; }}\n"
# Enough tokens that an edit checks only the edited file's functions at first.
LARGE_HEADER = "".join(f"float helper{i}(float x) {{ return x * x + x * {i} + FACTOR; }}\n" for i in range(1500))


class MessageTest(ServerTest):
    def test_an_error_comes_and_goes_with_its_fix(self) -> None:
        uri = self.start({"a.hlsl": "float f(float colour) {\n  return colour;\n}\n"})
        self.assertEqual(self.messages(uri), [])
        self.replace(uri, "return colour", "return color")
        [error] = self.client.diagnostics(uri)
        self.assertEqual((error["severity"], error["code"]), (1, "unknown_name"))
        self.assertEqual(text_in(self.text(uri), error["range"]), "color")
        [action] = self.client.ask("codeAction", uri, range=error["range"], context={"diagnostics": [error]})
        self.assertEqual(action["title"], "Change 'color' to 'colour'")
        self.retype(uri, self.edited(action["edit"], uri))
        self.assertEqual(self.messages(uri), [])

    def test_no_fix_puts_a_bracket_in_a_macros_argument(self) -> None:
        uri = self.start({"a.hlsl": "#define T(x) x\nfloat4 f(float4 p) { return T(p > 0) ? T(p) : T(1); }\n"
                                    "float4 g(float4 p) { return p > 0 ? T(p) : 1; }\n"
                                    "float h(float colour) { return T(color); }\n"})
        fixed = [[self.edited(action["edit"], uri).splitlines()[error["range"]["start"]["line"]].split("return ")[1]
                  for action in self.client.ask("codeAction", uri, range=error["range"], context={})
                  if "edit" in action]
                 for error in self.client.request("textDocument/diagnostic", {"textDocument": {"uri": uri}})["items"]]
        self.assertEqual(fixed, [[], ["select(p > 0, T(p), 1); }"], ["T(colour); }"]])

    def test_notes_lead_to_other_places(self) -> None:
        uri = self.start({"a.hlsl": '#include "b.hlsli"\nstatic int twice;', "b.hlsli": "static int $0twice;"})
        [note] = self.client.diagnostics(uri)[0]["relatedInformation"]
        self.assertEqual(self.mark_at(note["location"]["uri"], note["location"]["range"]["start"]), "0")

    def test_errors_of_the_preprocessor_the_parser_and_the_checker_show_together(self) -> None:
        uri = self.start({"a.hlsl": "#error stop\n#line 90\nint f() { return 1 + ; }\nint g() { return absent; }\n"})
        self.assertEqual([one["range"]["start"]["line"] for one in self.client.diagnostics(uri)], [0, 2, 3])

    def test_errors_of_the_later_phases_show(self) -> None:
        uri = self.start({"a.hlsl": "float4 main(float2 uv) : SV_Target { return uv.x; }"})
        self.assertEqual(text_in(self.text(uri), self.await_message(uri, "semantic")["range"]), "uv")

    def test_an_unsaved_header_counts_until_it_is_closed(self) -> None:
        uri = self.start({"a.hlsl": '#include "b.hlsli"\n' + PIXEL.format("tint"), "b.hlsli": "float4 tint;"})
        self.assertEqual(self.messages(uri), [])
        header = self.open("b.hlsli")
        self.replace(header, "tint", "shade")
        self.await_message(uri, "unknown name 'tint'")
        self.client.wait_for(lambda message: "semanticTokens/refresh" in message.get("method", ""))
        self.client.close(header)
        self.await_silence(uri)

    def test_an_error_in_a_header_shows_at_its_include(self) -> None:
        uri = self.start({"a.hlsl": '#define FACTOR 2\n#include "b.hlsli"\n', "b.hlsli": LARGE_HEADER})
        self.assertEqual(self.messages(uri), [])
        self.replace(uri, "FACTOR 2", "OTHER 2")
        error = self.await_message(uri, "in b.hlsli:1: unknown name 'FACTOR'")
        self.assertEqual(text_in(self.text(uri), error["range"]), '#include "b.hlsli"')

    def test_an_error_in_a_template_shows_where_it_is_instantiated(self) -> None:
        uri = self.start({"a.hlsl": '#include "b.hlsli"\nfloat f() { return get(1.f); }',
                          "b.hlsli": "template <typename T> T get(T x) { return x.absent; }"})
        self.assertEqual(text_in(self.text(uri), self.client.diagnostics(uri)[0]["range"]), "get")

    def test_a_header_that_is_deleted_and_comes_back(self) -> None:
        uri = self.start({"a.hlsl": '#include "b.hlsli"\n' + PIXEL.format("$0tint"), "b.hlsli": "float4 $1tint;"})
        self.assertEqual(self.messages(uri), [])
        (self.root / "b.hlsli").unlink()
        (self.root / "a.hlsl").unlink()
        self.assertEqual(self.places("definition", "0"), "")
        self.await_message(uri, "cannot find the included file")
        write(self.root / "b.hlsli", "float4 tint;")
        self.await_silence(uri)
        self.assertEqual(self.places("definition", "0"), "1")


class NoConfigurationTest(ServerTest):
    def test_includes_are_found_in_the_workspace(self) -> None:
        uri = self.start({"game/a.hlsl": "#include <lib/b.h>\n" + PIXEL.format("$0tint"),
                          "game/include/lib/b.h": '#include "c.hlsli"', "game/more/c.hlsli": "float4 $1tint;",
                          "other/lib/b.h": "#error the farther one"})
        self.assertEqual(self.messages(uri), [])
        self.assertEqual(self.places("definition", "0"), "1")

    def test_a_header_is_checked_within_a_shader_that_includes_it(self) -> None:
        uri = self.start({"b.hlsli": "Real twice(Real x) { return x * $0scale; }",
                          "a.hlsl": 'typedef float Real;\nfloat $1scale;\n#include "b.hlsli"\nint broken = absent;'})
        self.assertEqual(self.messages(uri), [])
        self.assertEqual(self.places("definition", "0"), "1")
        self.replace(uri, "scale", "unheard")
        self.assertEqual(self.messages(uri), ["unknown name 'unheard'"])

    def test_a_macro_that_only_the_build_defines_is_assumed_and_said_to_be(self) -> None:
        uri = self.start({"a.hlsl": "[[vk::binding(0, TABLE_SET)]] Texture2D $0table;\n" + PIXEL.format("0")})
        [warning] = self.client.diagnostics(uri)
        self.assertEqual((warning["severity"], warning["code"]), (2, "assumed-macro"))
        self.assertNotIn("binding", self.hover("0"))
        self.replace(uri, "TABLE_SET)", "TABLE_SET +)")
        self.client.diagnostics(uri)
        self.replace(uri, " +)", ")")
        self.assertEqual(self.client.diagnostics(uri), [warning])
        self.replace(uri, "return 0", "return JUST_TYPED")
        self.assertEqual(self.await_message(uri, "JUST_TYPED")["severity"], 1)
        self.retype(uri, "static const int TABLE_SET = 3;\n[[vk::binding(0, TABLE_SET)]] Texture2D $0table;")
        self.assertEqual(self.messages(uri), [])
        self.assertIn("set 3, binding 0", self.hover("0"))

    def test_a_macro_of_a_header_that_is_not_included_is_not_assumed(self) -> None:
        uri = self.start({"a.hlsl": PIXEL.format("LIGHT_COUNT"), "b.hlsli": "#define LIGHT_COUNT 4"})
        self.assertEqual(self.client.diagnostics(uri)[0]["severity"], 1)

    def test_a_helper_that_returns_a_stages_struct_is_no_entry_point(self) -> None:
        uri = self.start({"a.hlsl": """
            struct In { float3 p; }; struct Out { float4 p : SV_Position; }; struct Targets { float4 c : SV_Target; };
            Out called(In v) { return (Out)v.p.x; }
            Out uncalled(In v) { return (Out)v.p.x; }
            Targets pack(float4 c) { return (Targets)c; }
            Out draw(float3 $0p : POSITION) { return called((In)p); }
            Out main_vs(float3 forgotten) { return (Out)0; }"""})
        [error] = self.client.request("textDocument/diagnostic", {"textDocument": {"uri": uri}})["items"]
        self.assertEqual(text_in(self.text(uri), error["range"]), "forgotten")
        self.assertIn("location 0", self.hover("0"))

    def test_errors_that_depend_on_an_assumed_value_are_hidden(self) -> None:
        uri = self.start({"a.hlsl": "void f(int n) { float b[NUM_TAPS]; b[2] = 1;\n"
                                    "switch (n) { case MODE_A: case MODE_B: break; }\nn = unheard; }"})
        errors = [one["message"] for one in self.client.diagnostics(uri) if one["severity"] == 1]
        self.assertEqual(errors, ["unknown name 'unheard'"])

    def test_a_missing_include_is_found_once_it_is_created_in_another_folder(self) -> None:
        uri = self.start({"a.hlsl": '#include "b.hlsli"\n' + PIXEL.format("tint")})
        self.await_message(uri, "cannot find the included file")
        write(self.root / "inc/b.hlsli", "float4 tint;")
        self.client.notify("workspace/didChangeWatchedFiles",
                           {"changes": [{"uri": self.uri("inc/b.hlsli"), "type": 1}]})
        self.await_silence(uri)

    def test_16_bit_types_and_effects_are_recognised(self) -> None:
        uri = self.start({"a.hlsl": "float16_t f(uint16_t x) { return x * float16_t(2); }",
                          "b.fx": "sampler s;\nfloat4 ps(float2 uv : TEXCOORD0) : COLOR { return tex2D(s, uv); }\n"
                                  "technique T { pass P { PixelShader = compile ps_2_0 ps(); } }"})
        self.assertEqual(self.messages(uri), [])
        self.assertEqual(self.messages(self.open("b.fx")), [])

    def test_a_file_outside_any_workspace(self) -> None:
        write(self.root / "b.hlsli", "float4 tint;")
        self.client.initialise(None)
        self.client.open(self.uri("new.hlsl"), '#include "b.hlsli"\n' + PIXEL.format("tint"))
        self.assertEqual(self.messages(self.uri("new.hlsl")), [])
        self.client.open("untitled:Untitled-1", PIXEL.format("unheard"))
        self.assertEqual(self.messages("untitled:Untitled-1"), ["unknown name 'unheard'"])


class FlagTest(ServerTest):
    SHADER = '#include "b.hlsli"\n#if MODE == 2\n#error two\n#endif\n' + PIXEL.format("0")

    def test_compile_flags_apply_below_their_folder_and_are_read_again(self) -> None:
        uri = self.start({"src/a.hlsl": self.SHADER, "x y/b.hlsli": "", "src/z/b.hlsli": "#error not by the flags",
                          "compile_flags.txt": "# a comment\n-Ix y\n-D MODE=2\n"})
        self.assertEqual(self.messages(uri), ["#error two"])
        write(self.root / "compile_flags.txt", "-I\nx y\n-DMODE=11\n")
        self.await_silence(uri)

    def test_flags_of_another_compiler_are_reported_and_partly_used(self) -> None:
        uri = self.start({"a.hlsl": self.SHADER, "b.hlsli": "", "compile_flags.txt": "-std=c++17\n-DMODE=2\n"})
        self.assertEqual([one["code"] for one in self.client.diagnostics(uri)], ["error_directive", "flags"])

    def test_a_database_gives_whole_commands_to_shaders_and_their_headers(self) -> None:
        database = [{"directory": ".", "file": "main.cpp", "command": "c++ -c main.cpp"},
                    {"directory": str(self.root / "build"), "file": "../a.hlsl",
                     "command": "dxc -spirv -T ps_6_0 '-I../x y' @more.rsp ../a.hlsl -Fo a.spv"},
                    {"directory": "..", "file": "c.hlsl", "arguments": ["hlslc", "-T", "vs_6_0", "-E", "vs", "c.hlsl"]}]
        uri = self.start({"a.hlsl": self.SHADER, "x y/b.hlsli": "#if MODE == 2\n#warning seen\n#endif",
                          "c.hlsl": "static int n = NOT_GUESSED;", "build/more.rsp": "-DMODE=2",
                          "build/compile_commands.json": json.dumps(database)})
        self.assertEqual(self.messages(uri), ["#error two"])
        self.assertEqual(self.messages(self.open("x y/b.hlsli")), ["seen"])
        self.assertEqual([one["code"] for one in self.client.diagnostics(self.open("c.hlsl"))],
                         ["unknown_name", "entry_point_undefined"])
        self.assertFalse((self.root / "build/a.spv").exists())

    def test_a_response_file_outside_the_workspace_is_not_read(self) -> None:
        write(self.outside / "secret.rsp", "-DMODE=2")
        uri = self.start({"a.hlsl": self.SHADER, "b.hlsli": "", "compile_flags.txt": "@../secret.rsp"})
        self.assertEqual(self.messages(uri), [])
        self.assertIn("not in the workspace", self.client.notices[0]["params"]["message"])

    def test_a_broken_database_is_reported(self) -> None:
        uri = self.start({"a.hlsl": "", "compile_commands.json": "[" * 100000})
        self.assertEqual(self.messages(uri), [])
        self.assertIn("not a JSON array", self.client.notices[0]["params"]["message"])

    def test_the_user_chooses_among_a_cook_configs_permutations(self) -> None:
        uri = self.start({"a.hlsl": self.SHADER, "b.hlsli": "", "all.cfg": "a.hlsl -T ps -D MODE={1,2}\n"})
        self.assertEqual(self.messages(uri), [])
        document = {"textDocument": {"uri": uri}}
        self.assertEqual([(one["label"], one["isCurrent"]) for one in self.command("hlslc.permutations", document)],
                         [("a.hlsl -T ps_6_5 -E main -D MODE=1", True), ("a.hlsl -T ps_6_5 -E main -D MODE=2", False)])
        start = {"line": 0, "character": 0}
        [action] = self.client.ask("codeAction", uri, range={"start": start, "end": start}, context={"triggerKind": 1})
        self.client.request("workspace/executeCommand", action["command"])
        self.await_message(uri, "two")
        self.replace(uri, "two", "still two")
        self.assertEqual(self.messages(uri), ["#error still two"])

    def test_the_settings_add_flags(self) -> None:
        uri = self.start({"a.hlsl": self.SHADER, "b.hlsli": ""}, initializationOptions={"flags": ["-DMODE=2"]})
        self.assertEqual(self.messages(uri), ["#error two"])
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"hlslc": {"flags": []}}})
        self.await_silence(uri)
