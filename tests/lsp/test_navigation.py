"""Definitions, references, highlights, symbols and rename."""

from client import Failure, Json, text_in
from fixture import ServerTest


class DefinitionTest(ServerTest):
    def test_through_includes_overloads_and_prototypes(self) -> None:
        self.start({"a.hlsl": '#include "$ib.hlsli"\nfloat g() { return $0f(1.f) + $1f(true) + $2sin(1.f); }\n'
                              "float $3f(float x) { return x; }",
                    "b.hlsli": "$hfloat $4f(float x);\nfloat $5f(bool x) { return x; }"})
        self.assertEqual([self.places("definition", mark) for mark in "012i"], ["3", "5", "", "h"])
        self.assertEqual(self.places("declaration", "0"), "34")

    def test_macros(self) -> None:
        self.start({"a.hlsl": "#define $0SIZE 1\n#undef SIZE\n#define $1SIZE 2\nstatic int $2scale;\n"
                              "#define $3TIMES($4x) ($5x * $6scale * $7SIZE)\n#define UNUSED $8scale\n"
                              "#ifdef $9SIZE\nint f() { return $aTIMES(1); }\n#endif\n#if $bELSEWHERE\n"
                              "int g(int& $dout_of_cpp) { return $fload($eout_of_cpp); }\n#endif",
                    "c.hlsl": "#define $cELSEWHERE 1\nint $gload(int i) { return load(i); }"})
        self.assertEqual([self.places("definition", mark) for mark in "ef"], ["d", "g"])
        self.assertEqual([self.places("definition", mark) for mark in "56789ab"], ["4", "2", "1", "2", "1", "3", "c"])

    def test_a_macro_from_the_build_leads_to_its_flag(self) -> None:
        self.start({"a.hlsl": "float main() : SV_Target { return $0MODE + $1BIAS; }",
                    "compile_flags.txt": "-DBIASED\n-D$2BIAS=1",
                    "all.cfg": "b.hlsl -T ps -D MODE=0\na.hlsl -T ps -D $3MODE={1,2}"})
        self.assertEqual([self.places("definition", mark) for mark in "01"], ["3", "2"])

    def test_a_template_that_has_no_instance(self) -> None:
        self.start({"a.hlsl": """
            struct Light { float $0range; };
            static float $1x;
            template <typename $2T, int $3N> struct Box {
              $4T $5held;
              T sum(T $6x, Light $7light) { T $8total = $9x; for (int $ai = 0; $bi < $cN; ++i) $dtotal += $eheld;
                                          return total * $flight.$grange * ::$hx; }
            };"""})
        self.assertEqual("".join(self.places("definition", mark) for mark in "49bcdefgh"), "26a385701")

    def test_broken_statements_and_inactive_text(self) -> None:
        self.start({"a.hlsl": """
            struct Light { float $0range; };
            float f(Light $1light, float $2x) {
              Light $3copy = ($4light;
              if ($5copy.$6range > ) { float $7x = 1; return $8x; }
            #ifdef SHADOWS
              float $9shade = $alight.$brange;
            #endif
            #if defined(SHADOWS)
              return $cshade;
            #endif
              return $dx + $ecopy.range;
            }"""})
        self.assertEqual("".join(self.places("definition", mark) for mark in "4568abcde"), "130710923")

    def test_a_semantic_or_a_swizzle_is_not_a_variable_of_its_name(self) -> None:
        self.start({"a.hlsl": "struct S { float x; };\nstatic float uv, t0;\nTexture2D t : register($0t0);\n"
                              "float f(float2 p : $1uv) { return p.$2x + absent; }"})
        self.assertEqual([self.places("definition", mark) for mark in "012"], ["", "", ""])

    def test_highlights_tell_writes_from_reads(self) -> None:
        self.start({"a.hlsl": "int f() { int $0n = 1; $1n += 2; { int n = 0; } return $2n; }"})
        self.assertEqual(self.places("documentHighlight", "2"), "012")
        self.assertEqual([one["kind"] for one in self.ask("documentHighlight", "2")], [3, 3, 2])


class SymbolTest(ServerTest):
    def test_the_outline_of_a_file(self) -> None:
        uri = self.start({"a.fx": "#define COUNT 2\n"
                                  "namespace n { struct S { int a, b; int get(int p) { int l; return a; } };"
                                  " enum E { X, Y }; }\ncbuffer Frame { float4 time; }\n"
                                  "template <typename T> T same(T x) { return x; }\n"
                                  "technique11 Draw { pass First {} }"})

        def shape(symbols: list[Json]) -> str:
            return " ".join(one["name"] + (f"({shape(one['children'])})" if one["children"] else "") for one in symbols)

        symbols = self.client.ask("documentSymbol", uri)
        self.assertEqual(shape(symbols), "COUNT n(S(a b get) E(X Y)) Frame(time) same Draw(First)")
        self.assertEqual(text_in(self.text(uri), symbols[2]["range"]), "cbuffer Frame { float4 time; }")

    def test_symbols_of_files_that_are_not_open(self) -> None:
        self.start({"a.hlsl": "", "b.hlsli": "struct Light { float $0shadow_bias; };",
                    "c/d.hlsl": "float $1shadow() { float shadow_local; return 0; }", "e.h": "int shadow_of_cpp;"})
        found = self.client.request("workspace/symbol", {"query": "Shdw"})
        self.assertEqual([(self.mark_at(one["location"]["uri"], one["location"]["range"]["start"]),
                           one["containerName"])
                          for one in found], [("1", ""), ("0", "Light")])


class RenameTest(ServerTest):
    def refusal(self, mark: str, name: str = "fresh") -> str:
        with self.assertRaises(Failure) as caught:
            self.ask("rename", mark, newName=name)
        return str(caught.exception)

    def test_across_shaders_that_are_not_open(self) -> None:
        self.start({"a.hlsl": '#include "h.hlsli"\nfloat f(Light l, Other o) { return l.$0range + o.range; }',
                    "b.hlsl": '#include "h.hlsli"\nfloat g(Light l) { float range = l.$1range; return range; }',
                    "c.hlsl": "struct Light { float range; };",
                    "h.hlsli": "struct Light { float $2range; /* range */ };\nstruct Other { float range; };"})
        self.assertEqual(self.renamed_places("0"), "012")
        self.assertEqual(self.places("references", "1", context={"includeDeclaration": False}), "01")
        self.assertEqual(self.places("references", "2", context={"includeDeclaration": True}), "012")

    def test_shaders_that_include_by_a_macro_or_are_named_for_their_stage(self) -> None:
        self.start({"h.hlsli": "static float $0gain;", "a.ps": '#include "h.hlsli"\nfloat f() { return $1gain; }',
                    "b.hlsl": '#define HEADER "h.hlsli"\n#include HEADER\nfloat f() { return $2gain; }'})
        self.assertEqual(self.renamed_places("0"), "012")

    def test_a_header_that_links_lead_to(self) -> None:
        use = '#include "{}"\nfloat f() {{ return ${}g; }}'.format
        (self.root / "lib" / "real").mkdir(parents=True)
        (self.root / "include").mkdir()
        (self.root / "linked").symlink_to("lib/real")
        (self.root / "include" / "engine").symlink_to("../lib/real")
        (self.root / "alias.hlsli").symlink_to("lib/real/h.hlsli")
        self.start({"a.hlsl": use("linked/h.hlsli", 0), "b.hlsl": use("lib/real/h.hlsli", 1),
                    "c.hlsl": use("engine/h.hlsli", 2), "d.hlsl": use("alias.hlsli", 3),
                    "e.hlsl": use("linked/../up.hlsli", 4), "lib/up.hlsli": '#include "real/h.hlsli"',
                    "lib/real/h.hlsli": "static const float $5g = 1;"})
        self.assertEqual([self.renamed_places(mark) for mark in "02"], ["012345", "012345"])

        # The header's unsaved text counts under either name, and an edit goes to the name that is open.
        linked = self.open("linked/h.hlsli")
        self.retype(linked, "static const float $5g = 7;")
        self.assertIn("7", self.hover("1"))
        self.assertEqual(self.renamed_places("5"), "012345")
        real = self.open("lib/real/h.hlsli")
        self.retype(real, "static const float g = 8; int broken = ;")
        self.assertIn("8", self.hover("1"))
        self.assertIn("7", self.hover("5"))
        self.assertEqual([len(self.messages(uri)) for uri in (linked, real)], [0, 1])

    def test_a_header_outside_the_workspace_that_two_links_lead_to(self) -> None:
        (self.outside / "common").mkdir()
        for name in "one", "two":
            (self.root / name).symlink_to(self.outside / "common")
        self.start({"a.hlsl": '#include "one/h.hlsli"\nstatic int a = $0g;', "one/h.hlsli": "static int $1g;",
                    "b.hlsl": '#include "two/h.hlsli"\nstatic int b = $2g;'})
        self.assertEqual(self.renamed_places("2"), "012")

    def test_what_each_includer_declares_for_a_header(self) -> None:
        self.start({"a.hlsl": 'static float $0scale;\n#include "h.hlsli"',
                    "b.hlsl": 'float $1scale;\n#include "h.hlsli"',
                    "c.hlsl": "float scale;", "h.hlsli": "float f() { return $2scale; }"})
        self.assertEqual(self.renamed_places("0"), "012")

    def test_a_headers_macro_that_only_another_shader_uses(self) -> None:
        self.start({"a.hlsl": '#include "h.hlsli"\nfloat $0push; float f() { return $1push; }',
                    "b.hlsl": '#include "h.hlsli"\nfloat $2push; float f() { return $6RANGE; }',
                    "h.hlsli": "#define $4RANGE $3push\n#define OTHER $5RANGE"})
        self.assertEqual([self.renamed_places(mark) for mark in "02"], ["01", "23"])
        self.assertEqual(self.client.notices, [])
        self.assertEqual(self.renamed_places("5"), "456")

    def test_text_that_a_headers_macro_turns_off(self) -> None:
        self.start({"a.hlsl": '#include "h.hlsli"\n#ifndef GRID\nstatic int $0n;\n#endif\nint g(int n) { return n; }\n'
                              "#ifdef GRID\n#else\nint f() { return $1n; }\n#endif", "h.hlsli": "#define GRID"})
        self.assertEqual([self.renamed_places(mark) for mark in "01"], ["01", "01"])

    def test_inactive_text(self) -> None:
        self.start({"a.hlsl": """
            struct A { float $0size; }; struct B { float size; };
            float f(A a, B b) {
            #if MODE == 1
              float $1t = a.$2size;
            #elif defined(OTHER) \\
                && MORE
              float $3t = b.size;
            #else
              float $4t = a.$5size;
            #endif
              return $6t;
            }
            float g(float t) { return t; }"""})
        self.assertEqual(self.renamed_places("0"), "025")
        self.assertEqual(self.renamed_places("3"), "1346")

    def test_macros_and_their_parameters(self) -> None:
        self.start({"a.hlsl": '#define $0FAST\n#include "h.hlsli"\n#define TWICE($1x) ($2x + $3x)\nstatic int x;',
                    "b.hlsl": '#if 0\n#define $4FAST\n#endif\n#include "h.hlsli"', "c.hlsl": "#define FAST",
                    "h.hlsli": "#if 1\n#elif defined($5FAST)\n#endif\n#ifdef $6FAST\n#endif"})
        self.assertEqual(self.renamed_places("0"), "0456")
        self.assertEqual(self.renamed_places("2"), "123")

    def test_names_in_macros_templates_and_strings(self) -> None:
        self.start({"a.hlsl": """
            struct S { float $0weight; };
            #define USED(s) s.$1weight
            #define UNUSED(s) s.$2weight
            template <typename T> float used(T t) { return t.$3weight; }
            template <typename T> float unused(T t) { return t.$4weight; }
            float f(S s) { return USED(s); }
            float g(S s) { return used(s); }
            cbuffer $5Frame { float time; }
            void $6constants() {}
            [patchconstantfunc("$7constants")] void hull() {}"""})
        self.assertEqual([self.renamed_places(mark) for mark in "056"], ["01234", "5", "67"])

    def test_a_place_that_may_mean_something_else_is_left_and_reported(self) -> None:
        self.start({"a.hlsl": "struct A { float $0size; }; struct B { float size; };\n#define UNUSED(s) s.size"})
        self.assertEqual(self.renamed_places("0"), "0")
        self.assertIn("'size' stays at a.hlsl:2", self.client.notices[-1]["params"]["message"])

    def test_refusals(self) -> None:
        self.start({"a.hlsl": """#include "h.hlsli"
            #define DECLARE(name) static int name##_count;
            DECLARE(light)
            static float $0outer;
            float $5twice(float x) { return x; }
            float4 $1main() : SV_Target { float $2inner = $3sin($4light_count);
                                        $7return inner + outer + twice(1.f) + $6N; }""",
                    "b.hlsl": '#include "h.hlsli"\nstatic int taken;', "h.hlsli": "static int $8shared_name;",
                    "compile_flags.txt": "-DN=1"})
        self.assertIn("entry point", self.refusal("1"))
        self.assertIn("built in", self.refusal("3"))
        self.assertIn("##", self.refusal("4"))
        self.assertIn("the build", self.refusal("6"))
        self.assertIn("no name", self.refusal("7"))
        self.assertIn("confused", self.refusal("2", "outer"))
        self.assertIn("confused", self.refusal("0", "inner"))
        self.assertIn("confused", self.refusal("5", "sqrt"))
        self.assertIn("confused", self.refusal("0", "N"))
        self.assertIn("b.hlsl:2", self.refusal("8", "taken"))
        self.assertIn("keyword", self.refusal("0", "float3"))
        self.assertIn("not a name", self.refusal("0", "a b"))
        self.assertIsNone(self.ask("prepareRename", "7"))
        self.assertEqual(text_in(self.text(self.uri("a.hlsl")), self.ask("prepareRename", "2")), "inner")
