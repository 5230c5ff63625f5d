"""Renames that would change a module where no single analysis shows it, and their harmless neighbours."""

from client import Failure
from fixture import ServerTest


class RenameHazardTest(ServerTest):
    def assert_refused(self, mark: str, name: str, reason: str) -> None:
        with self.subTest(mark=mark, name=name), self.assertRaisesRegex(Failure, reason):
            self.ask("rename", mark, newName=name)

    def test_the_new_name_in_inactive_text(self) -> None:
        self.start({"a.hlsl": """#include "h.hlsli"
            static float $0gain;
            #define GAIN $1gain
            float direct(float p) {
            #if X
              float local = 5;
            #endif
            #if Y
              p *= $2gain;
            #endif
              return p;
            }
            float through_macros() {
              DECLARE
              return GAIN;
            }
            float apart(float p) {
            #if X
              float elsewhere = p;
            #endif
              { float sibling = p; }
              { float $3other = p; }
              return p;
            }""", "h.hlsli": """
            #if X
            #define DECLARE float hidden = 5;
            #define macro 7
            cbuffer B { float global; }
            #else
            #define DECLARE
            #endif"""})
        for name in ["local", "hidden", "macro", "global"]:
            self.assert_refused("0", name, "confused")
        self.assertEqual(self.renamed_places("0", "elsewhere"), "012")
        self.assertEqual(self.renamed_places("3", "sibling"), "3")

    def test_the_new_name_in_another_permutation(self) -> None:
        self.start({"a.hlsl": "static float $0gain;\nfloat f() {\n#if X\nfloat k = 5;\n#endif\nreturn gain; }",
                    "all.cfg": "a.hlsl -T lib -D X={0,1}\na.hlsl -T lib -D X=2 -D LATER=1\n"})
        self.assert_refused("0", "k", "confused")
        self.assert_refused("0", "LATER", "all.cfg")

    def test_a_macro_that_each_includer_defines_for_inactive_text(self) -> None:
        self.start({"a.hlsl": '#define $0FOG 1\n#include "h.hlsli"', "b.hlsl": '#define $1FOG 1\n#include "h.hlsli"',
                    "h.hlsli": "#ifdef GPU\n#ifdef $2FOG\n#endif\n#if MIST\n#endif\n#endif"})
        self.assertEqual(self.renamed_places("0"), "012")
        self.assert_refused("0", "MIST", "confused")

    def test_a_macros_parameter(self) -> None:
        self.start({"a.hlsl": "static float $0exposure;\n#define TONE(c) (c.x * $1exposure)\n"
                              "float f(float2 p) { return TONE(p); }"})
        self.assert_refused("0", "c", "confused")
        self.assertEqual(self.renamed_places("0", "x"), "01")

    def test_a_member_that_is_also_a_swizzle(self) -> None:
        self.start({"a.hlsl": """
            struct A { float $0x, $1y, $2z, $3w; };
            #define X(v) v.x
            #define BOTH(m) (a.m * p.m)
            template <typename T> float get(T v) { return v.y; }
            float f(A a, float4 p) { return X(a) * X(p) * get(a) * get(p) * BOTH(z) * a.$4w * p.w; }"""})
        for mark in "012":
            self.assert_refused(mark, "r", "swizzle")
        self.assertEqual(self.renamed_places("3"), "34")

    def test_an_overload_that_another_permutation_chooses(self) -> None:
        self.start({"a.hlsl": """#if X
            typedef int T;
            #else
            typedef float T;
            #endif
            float $0f(float x) { return 1; }
            float $1f(int x) { return 2; }
            float $2f(float x, float y) { return 3; }
            float g(T t) { return $3f(t) + $4f(1, 2); }""", "all.cfg": "a.hlsl -T lib -D X={0,1}\n"})
        self.assertEqual([self.renamed_places(mark) for mark in "012"], ["013", "013", "24"])

    def test_an_overload_that_an_unlisted_permutation_may_choose(self) -> None:
        overloads = "float $0f(float x) { return 1; }\nfloat $1f(int x) { return 2; }\nfloat $2f(int x, int y);\n"
        either = "\n#ifdef X\n{}\n#else\n{}\n#endif\n".format
        typedef = either("typedef int T;", "typedef float T;")
        uri = self.start({"a.hlsl": "", "int.hlsli": "typedef int T;", "float.hlsli": "typedef float T;"})
        for source in [
                typedef + "float g(float p) { return $3f((T)p); }",
                typedef + "struct S { T m; }; T get(S s) { return s.m; } float g(S s) { auto v = s.m; return $3f(v); }",
                typedef + "T get(); float g() { return $3f(abs(get()) + 1); }",
                typedef + "StructuredBuffer<vector<T, 2>> all; float g() { return $3f(all[0].x); }",
                typedef + "float g() { T a = 1, b = 2; return $3f(b); }",
                typedef + "#define CALL(v) $3f(v)\nfloat g(T t) { return CALL(t); }",
                typedef + "template <typename U> float h(U u) { return $3f(u); } float g(T t) { return h(t); }",
                either('#include "int.hlsli"', '#include "float.hlsli"') + "float g(T t) { return $3f(t); }",
                either("#define ONE 1", "#define ONE 1.0") + "float g() { return $3f(ONE); }",
                "#ifndef T\n#define T float\n#endif\nfloat g(T t) { return $3f(t); }",
                "float g() {" + either("int", "float") + "v = 1; return $3f(v); }",
                "float g() { return $3f(" + either("1", "1.0") + "); }",
                "static float v; float g() {\n#if X\nint v = 1;\n#endif\nreturn $3f(v); }"]:
            with self.subTest(source):
                self.retype(uri, overloads + source)
                together = "0123" if "f(\n" in source else "013"
                self.assertEqual([self.renamed_places(mark) for mark in "01"], [together, together])
        for source in [
                typedef + "float g(float p : P, T t) { float v = t; return $3f(v * sin(p)); }",
                typedef + "#define TWO(a) (2 * a)\nstruct S { float2 m; }; float g(S s) { return $3f(TWO(s.m.x)); }",
                "#if X\nvoid other(int v) {}\n#endif\n#ifndef Y\nfloat g(float v) { return $3f(v); }\n#endif",
                "template <typename U> float h(U u) { return $3f(u); } float g() { return h(1.0f); }"]:
            with self.subTest(source):
                self.retype(uri, overloads + source)
                self.assertEqual([self.renamed_places(mark) for mark in "012"], ["03", "1", "2"])

    def test_overloads_that_vary_themselves(self) -> None:
        self.start({"a.hlsl": """#ifdef X
            typedef int T;
            #else
            typedef uint T;
            #endif
            float $0f(float x), $1f(T x, int more = 0);
            float $2h(float x);
            #ifndef SMALL
            float $3h(int x);
            #endif
            float $4k(float x), $5k(int x);
            float g(uint u, SCALAR s) { return $6f(u) + $7h(1) + $8k(s); }""",
                    "compile_flags.txt": "-DSCALAR=float"})
        self.assertEqual([self.renamed_places(mark) for mark in "025"], ["016", "237", "458"])

    def test_a_function_that_an_intrinsic_may_replace_in_an_unlisted_permutation(self) -> None:
        self.start({"a.fx": """#ifdef X
            typedef float3 T;
            #else
            typedef float T;
            #endif
            float $0sqrt(float x) { return 1; }
            float $1sin(float x) { return 2; }
            T g(T t, float f) { return sqrt(t) + $2sin(f); }"""})
        self.assert_refused("0", "fresh", "built in")
        self.assertEqual(self.renamed_places("1"), "12")

    def test_a_name_that_is_pasted_in_inactive_text_or_another_shader(self) -> None:
        self.start({"h.hlsli": """
            static float $0v_a, $1v_b, $2v_c, $3v_d;
            #define $4MODE_1 1
            #define GET(n) v_##n
            #define JOIN(a, b) a##b
            #define THROUGH(a, b) JOIN(a, b)
            #define LAST c""",
                    "a.hlsl": """#include "h.hlsli"
            float f() {
            #ifdef X
              return $5GET(a) + JOIN(MODE_, 1);
            #elif Y
              return THROUGH(v_, LAST);
            #endif
              return 0;
            }""", "b.hlsl": '#include "h.hlsli"\nfloat f() { return GET(b); }'})
        for mark in "0124":
            self.assert_refused(mark, "fresh", "##")
        self.assertEqual(self.places("references", "0", context={"includeDeclaration": True}), "05")
        self.assertEqual(self.renamed_places("3"), "3")

    def test_a_macros_argument_with_a_second_role(self) -> None:
        self.start({"a.hlsl": """
            #define INPUT(n) float4 n : n
            #define TEXTURE(n) Texture2D n : register(n);
            #define WRAPPED(unused, n) TEXTURE(n)
            #define PAIR(n) static float n, n##_scale;
            #define SHOW(...) printf(#__VA_ARGS__, __VA_ARGS__)
            #define PICK(c, a, b) (c ? a : b)
            #define NAME t5
            WRAPPED((1, 2), $0t3)
            PAIR($1light)
            Texture2D NAME : register(NAME);
            float f(INPUT($2COLOR), float $3shown, float $4picked) {
              SHOW(abs(shown));
              return PICK(true, 1, $5picked) + $6t5[uint2(0, 0)].x;
            }"""})
        for mark, role in zip("01236", ["register", "##", "semantic", "string", "register"]):
            self.assert_refused(mark, "t9", role)
        self.assertEqual(self.renamed_places("4"), "45")

    def test_a_macro_that_is_pushed_and_popped(self) -> None:
        self.start({"a.hlsl": '#define $0A 1\n#pragma push_macro("$1A")\n#undef $2A\n#pragma pop_macro("$3A")\n'
                              "static int n = $4A;"})
        self.assertEqual(self.renamed_places("0"), "01234")
