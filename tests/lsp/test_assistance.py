"""Completion, signature help, hover, hints, colours, folds and the SPIR-V."""

from client import Failure, offset_of, text_in
from fixture import ServerTest

DECLARATIONS = """
struct Base { float weight; };
struct Light : Base { float3 colour; float lit(float3 n); };
struct Scene { Light lights[4]; };
ConstantBuffer<Scene> scene;
StructuredBuffer<Light> lights;
Texture2D<float2> image;
SamplerState filter;
Light brightest(int first, int count = 2);
namespace util { float twice(float x); enum Mode { Fast }; }
#define COUNT 4
#define SCALE(value, by) ((value) * (by))
"""


class CompletionTest(ServerTest):
    def complete(self, marked: str) -> list[str]:
        if not self.client.capabilities:
            self.start({"a.hlsl": "", "lib/noise.hlsli": "", "lib/deep/more.h": "", "far/pack/bits.h": ""})
        self.retype(self.uri("a.hlsl"), DECLARATIONS + marked)
        return self.labels("0")

    def test_members_in_unfinished_code(self) -> None:
        for body in ["light.$0 }", "light.$0\n return; }", "light.$0", "float x = (1 + light.$0", "if (light.$0) {} }",
                     "for (int i = 0; i < 4; ++i) scene.lights[i].$0 }", "for (Light l = light; l.$0",
                     "brightest(1 + 2).$0 }", "lights.Load(0).$0; }", "Light a = (; a.$0 }", "((Light)0).$0 }",
                     "float y = SCALE(light.$0, 2); }", "\n#ifdef OFF\n light.$0\n#endif\n}",
                     "return x ? light.$0 : 1; }", "SCALE(light.$0", "float y = SCALE(2, light.$0\n return; }",
                     "float y = SCALE(light.$0); }", "if (abs(SCALE(1, SCALE(max(light.$0))) {} }",
                     "\n#define UNUSED(a)\n#ifdef OFF\n UNUSED(light.$0);\n#endif\n}"]:
            with self.subTest(body):
                self.assertEqual(sorted(self.complete("void f(Light light) { " + body)), ["colour", "lit", "weight"])
        self.assertEqual(self.complete("void f(Light light) { light.co$0lo; }"), ["colour"])
        self.assertEqual(self.complete("float Light::lit(float3 n) { return this.w$0 }"), ["weight"])
        self.assertEqual(self.complete("template <typename T> T f(T t, Light light) { light.w$0 }"), ["weight"])
        self.assertEqual(self.complete("void f() { absent.$0 }"), [])

    def test_swizzles_and_methods(self) -> None:
        self.assertEqual(sorted(self.complete("void f() { image.Sample(filter, 0).$0 }")),
                         ["g", "r", "rg", "x", "xy", "y"])
        self.assertEqual(self.complete("void f(float3 v) { normalize(v - 1).zx$0 }"), ["zx", "zxx", "zxy", "zxz"])
        self.assertIn("_m12", self.complete("void f(float2x3 m) { m.$0 }"))
        methods = self.complete("void f() { image.$0 }")
        self.assertLessEqual({"Sample", "Load", "GetDimensions", "mips"}, set(methods))
        self.assertNotIn("Store", methods)

    def test_names_in_scope_with_the_nearest_first(self) -> None:
        names = self.complete("void f(int lift) { { int lid; } float line_width; li$0\n int limit; }\nint lib;")
        self.assertEqual(names[:4], ["line_width", "lift", "lights", "Light"])
        self.assertFalse({"lid", "limit", "lib"} & set(names))
        self.assertLessEqual({"lerp", "float3", "return", "COUNT", "util", "RAY_FLAG_NONE"},
                             set(self.complete("void f() { $0 }")))
        self.assertIn("colour", self.complete("float Light::lit(float3 n) { return $0 }"))
        self.assertEqual(sorted(self.complete("void f() { util::$0 }")), ["Fast", "Mode", "twice"])
        self.assertIn("RawBufferLoad", self.complete("void f() { vk::$0 }"))

    def test_semantics_attributes_and_directives(self) -> None:
        self.assertIn("SV_Position", self.complete("struct V { float4 p : $0"))
        self.assertEqual(self.complete("float4 main() : SV_Tar$0")[0], "SV_Target")
        self.assertNotIn("SV_Position", self.complete("float f(bool b) { return b ? 1 : $0"))
        self.assertEqual(self.complete("[numt$0")[0], "numthreads")
        self.assertIn("binding", self.complete("[[vk::$0"))
        self.assertIn("unroll", self.complete("void f() { [$0"))
        self.assertEqual(self.complete("#inc$0"), ["include"])
        self.assertEqual(self.complete("#ifdef COU$0")[0], "COUNT")

    def test_include_paths(self) -> None:
        self.assertEqual(self.complete('#include "$0'), ["far/", "lib/"])
        self.assertEqual(self.complete('#include "lib/$0"'), ["deep/", "noise.hlsli"])
        self.assertEqual(self.complete("#include <pack/b$0"), ["bits.h"])

    def test_nothing_in_comments_literals_or_after_an_operator(self) -> None:
        for marked in ["// li$0", "/* li$0 */", "float x = 1.$0", 'string s = "li$0";']:
            self.assertEqual(self.complete(marked), [], marked)
        self.complete("bool b = 1 <$0")
        self.assertEqual(self.labels("0", context={"triggerKind": 2, "triggerCharacter": "<"}), [])


class SignatureTest(ServerTest):
    def test_the_argument_under_the_cursor(self) -> None:
        uri = self.start({"a.hlsl": ""})
        for body, label, parameter in [
                ("brightest(1, $0", "Light brightest(int first, int count = ...)", "int count = ..."),
                ("lerp(float2(1, 2), float2(3, $0", "floatN lerp(floatN a, floatN b, floatN t)", "floatN b"),
                ("image.SampleLevel(filter, 0, $0); }",
                 "float2 SampleLevel(SamplerState s, float2 location, float level, "
                 "[int2 offset], [out uint status])", "float level"),
                ("lights[0].lit($0) }", "float Light::lit(float3 n)", "float3 n"),
                ("SCALE(1, $0); }", "SCALE(value, by)", "by"),
                ("pick(1, 2, $0", "void pick(int a, int b, int c)", "int c")]:
            with self.subTest(body):
                self.retype(uri, DECLARATIONS + "void pick(int a); void pick(int a, int b, int c);\nvoid f() { " + body)
                found = self.ask("signatureHelp", "0")
                signature = found["signatures"][found["activeSignature"]]
                self.assertEqual(signature["label"], label)
                self.assertEqual(label[slice(*signature["parameters"][found["activeParameter"]]["label"])], parameter)
        self.retype(uri, "void f() { sin(1); $0 }")
        self.assertIsNone(self.ask("signatureHelp", "0"))


class HoverTest(ServerTest):
    def test_types_comments_values_and_expansions(self) -> None:
        self.start({"a.hlsl": """
            int other;  // Not about the next line.

            // Doubles it: x*2.
            /// Twice.
            [noinline]
            float twice(float x) { return x * 2; }
            static const float2 half_size = float2(3, 4) / 2;  // In pixels.
            enum Mode { Slow = 4, Fast };
            #define BASE 3
            #define SCALED(x) (x * BASE)
            float f(float3 v) { return $0twice($1half_size.$2yx.x) + $3Fast +
                                       $4SCALED(v.z) + $5saturate(1) + $6GROUP_SCOPE; }"""})
        self.assertEqual(self.hover("0"), "```hlsl\nfloat twice(float x)\n```\n\nDoubles it: x\\*2.  \nTwice.")
        self.assertEqual(self.hover("1"), "```hlsl\nstatic const float2 half_size = float2(1.5, 2)\n```\n\nIn pixels.")
        self.assertEqual(self.hover("2"), "```hlsl\nfloat2\n```")
        self.assertIn("Mode Fast = 5", self.hover("3"))
        self.assertEqual(self.hover("4"),
                         "```hlsl\n#define SCALED(x) (x * BASE)\n```\n\nExpands to:\n\n```hlsl\n(v.z * 3)\n```")
        self.assertEqual(self.hover("5"),
                         "```hlsl\nfloatN saturate(floatN x)\n```\n\nLimits x to the range from 0 to 1.")
        self.assertIn("GROUP_SCOPE = 2", self.hover("6"))

    def test_a_template_is_shown_as_written_and_as_instantiated(self) -> None:
        self.start({"a.hlsl": "template <typename T, int N> T $0same(T x) { return x; }\n"
                              "int f() { return $1same<int, 2>($21); }"})
        self.assertTrue(self.hover("0").startswith("```hlsl\ntemplate <typename T, int N> T same(T x)\n"))
        self.assertEqual(self.hover("1"), "```hlsl\nint same(int x)\n```")
        self.assertEqual(self.ask("signatureHelp", "2")["signatures"][0]["label"],
                         "template <typename T, int N> T same(T x)")


class PlacementTest(ServerTest):
    SHADER = """
        cbuffer $0Frame : register(b1, space2) { float time; float4 $1tint; }
        Texture2D $2image : register(t3);
        struct Varyings { float4 position : SV_Position; float2 uv : UV; float3 $3normal : NORMAL; };
        Varyings vs(float4 p : POSITION, float3 n : NORMAL) { Varyings v = {p, p.xy, n}; return $vv; }
        float4 ps(Varyings v) : SV_Target1 { return $4image.Load(0) * $5tint; }"""

    def test_hover_shows_bindings_offsets_and_locations(self) -> None:
        self.start({"a.hlsl": self.SHADER, "compile_flags.txt": "-fvk-t-shift 100 0"})
        self.assertIn("set 2, binding 1", self.hover("0"))
        self.assertIn("offset 16, after 12 bytes of padding, size 16 in `Frame`", self.hover("5"))
        self.assertTrue(self.hover("4").endswith("set 0, binding 103"))
        self.assertIn("location 1 as an output of `vs`\n\nlocation 1 as an input of `ps`", self.hover("3"))

    def test_inlay_hints_follow_their_declarators(self) -> None:
        uri = self.start({"a.hlsl": self.SHADER})
        whole = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}
        hints = [(self.text(uri)[:offset_of(self.text(uri), one["position"])].split()[-1], one["label"])
                 for one in self.client.ask("inlayHint", uri, range=whole)]
        self.assertEqual(hints, [("space2)", "set 2, binding 1"), ("time", "offset 0"),
                                 ("tint", "offset 16, after 12 bytes of padding"), ("register(t3)", "set 0, binding 3"),
                                 ("UV", "location 0"), ("NORMAL", "location 1"), ("POSITION", "location 0"),
                                 ("NORMAL", "location 1"), ("SV_Target1", "location 1")])
        self.assertIn("assumes the default bindings", self.hover("2"))

    def test_a_header_with_no_entry_point_has_bindings(self) -> None:
        self.start({"a.hlsli": "struct P { float a; float3 $0b; };\nSamplerState s;\nStructuredBuffer<P> $1points;"})
        self.assertIn("offset 4, size 12 in `points`", self.hover("0"))
        self.assertIn("set 0, binding 1", self.hover("1"))

    def test_the_spirv_of_the_entry_point_under_the_cursor(self) -> None:
        uri = self.start({"a.hlsl": self.SHADER})
        for mark, line in [("v", 'OpEntryPoint Vertex %vs "vs"'), ("4", 'OpEntryPoint Fragment %ps "ps"')]:
            self.assertIn(line, self.command("hlslc.spirv", self.client.cursor(*self.marks[mark]))["text"])
        with self.assertRaisesRegex(Failure, "put the cursor"):
            self.command("hlslc.spirv", self.client.cursor(uri, 0))
        self.replace(uri, "* tint", "* absent")
        with self.assertRaisesRegex(Failure, "a.hlsl:6: unknown name 'absent'"):
            self.command("hlslc.spirv", self.client.cursor(*self.marks["4"]))


class StructureTest(ServerTest):
    def test_colours_and_inactive_lines(self) -> None:
        uri = self.start({"a.hlsl": "#define N 1\n#if N > 1\nint é;\n#else\nstruct S { int m; };\n#endif\n"
                                    "int f(const S s) { /* 𝄞 */ return abs(s.m); }"})
        legend = self.client.capabilities["semanticTokensProvider"]["legend"]
        data = self.client.ask("semanticTokens/full", uri)["data"]
        tokens, line, column = [], 0, 0
        for down, across, length, kind, modifiers in zip(*[iter(data)] * 5):
            line, column = line + down, across + (0 if down else column)
            span = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
            names = [name for bit, name in enumerate(legend["tokenModifiers"]) if modifiers >> bit & 1]
            tokens.append(" ".join([text_in(self.text(uri), span), legend["tokenTypes"][kind], *names]))
        self.assertEqual(tokens, ["N macro declaration", "N macro", "int é; comment", "S struct declaration",
                                  "m property declaration", "f function declaration", "S struct",
                                  "s parameter declaration readonly", "abs function defaultLibrary",
                                  "s parameter readonly", "m property"])

    def test_folds(self) -> None:
        uri = self.start({"a.hlsl": '#include "b.h"\n#include "b.h"\n// one\n// two\n#if A\nvoid f(int a) {\n#else\n'
                                    "void f() {\n#endif\n  /* {\n  */\n}\n", "b.h": ""})
        folds = [(one["startLine"], one["endLine"], one.get("kind")) for one in self.client.ask("foldingRange", uri)]
        self.assertEqual(folds, [(0, 1, "imports"), (2, 3, "comment"), (4, 5, "region"), (6, 7, "region"),
                                 (7, 10, None), (9, 10, "comment")])
