#include "ir/fold.h"
#include "ir/optimise.h"
#include "ir/parse.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "tests/harness/catch.h"

namespace hlslc::testing {
namespace {

struct Parsed {
  explicit Parsed(std::string_view text) { ir::parse(text, module); }

  std::string first_message() const {
    return compilation.diagnostics.all().empty() ? "" : compilation.diagnostics.all().front().message.text;
  }

  Options options;
  Compilation compilation{options};
  ir::Module module{compilation};
};

// The text of the constant that an instruction folds to, or "" if it does not.
std::string folded(std::string_view type, std::string_view instruction) {
  Parsed parsed(format_text("function f {{\n%x: {} = {}\nreturn\n}}", type, instruction));
  REQUIRE(parsed.first_message() == "");
  ir::Module& module = parsed.module;
  ir::Body& body = module.functions[0].body;
  const ir::Instruction first = body.instructions[0];
  const ir::Value constant = ir::fold_constants(module, first.op, first.type, body.operands(first), first.immediate);
  if (!constant) return "";
  body = {};
  module.add_global(ir::Space::Constant, first.type, {}, constant);
  const std::string text = ir::print(module);
  const size_t start = text.find("= ") + 2;
  return text.substr(start, text.size() - start - 1);
}

std::string fault_in(std::string_view instructions) {
  Parsed parsed(format_text("function f {{\n%c: bool = parameter\n{}\n}}", instructions));
  return parsed.first_message().empty() ? ir::verify(parsed.module) : parsed.first_message();
}

std::string optimiser_error(const std::string& text) {
  Parsed parsed(text);
  REQUIRE(parsed.first_message() == "");
  CHECK_THROWS_AS(ir::optimise(parsed.module), CompilationAborted);
  return parsed.first_message();
}

// Functions that each call the one before, `calls` times.
std::string call_chain(int length, int calls) {
  std::string text = "function f0 {\nreturn\n}\n";
  for (int i = 1; i <= length; ++i) {
    text += format_text("function f{}{} {{\n", i, i == length ? " entry" : "");
    for (int call = 0; call < calls; ++call) text += format_text("call [f{}]\n", i - 1);
    text += "return\n}\n";
  }
  return text;
}

TEST_CASE("integers fold with wrapping and without traps", "[ir]") {
  CHECK(folded("i32", "add 2147483647, 1") == "-2147483648");
  CHECK(folded("i32", "div -2147483648, -1") == "-2147483648");
  CHECK(folded("i64", "rem i64(-9223372036854775808), i64(-1)") == "i64(0)");
  CHECK(folded("i32", "rem -7, 2") == "-1");
  CHECK(folded("u32", "div 1u, 0u") == "");
  CHECK(folded("i16", "shr i16(-8), i16(17)") == "i16(-4)");
  CHECK(folded("u32", "shr 4294967295u, 31u") == "1u");
  CHECK(folded("bool", "lt 4294967295u, 1u") == "false");
  CHECK(folded("i32", "highest_bit -2") == "0");
  CHECK(folded("u32", "lowest_bit 0u") == "4294967295u");
  CHECK(folded("i32", "extract_bits 240, 4u, 4u") == "-1");
  CHECK(folded("u32", "insert_bits u32(undefined), 255u, 4u, 4u") == "240u");
}

TEST_CASE("conversions saturate and round once", "[ir]") {
  CHECK(folded("i32", "convert 3e+09") == "2147483647");
  CHECK(folded("i32", "convert -3e+09") == "-2147483648");
  CHECK(folded("u32", "convert -1.0") == "0u");
  CHECK(folded("u64", "convert f64(1e+30)") == "u64(18446744073709551615)");
  CHECK(folded("i32", "convert f32(0x7fc00000)") == "0");
  CHECK(folded("f16", "convert 65520.0") == "f16(0x7c00)");
  // Through a double, 2^60 + 2^36 + 1 would lose its last bit and then round down to even.
  CHECK(folded("f32", "convert u64(1152921573326323713)") == folded("f32", "bitcast 1568669697u"));
}

TEST_CASE("floats fold as IEEE 754 says", "[ir]") {
  CHECK(folded("f32", "add 16777216.0, 1.0") == "16777216.0");
  CHECK(folded("f16", "add f16(2048.0), f16(3.0)") == "f16(2052.0)");
  CHECK(folded("f32", "div -1.0, 0.0") == "f32(0xff800000)");
  CHECK(folded("f32", "div 0.0, 0.0") == "f32(0x7fc00000)");
  CHECK(folded("f32", "neg 0.0") == "-0.0");
  CHECK(folded("f32", "min f32(0x7fc00000), 2.0") == "2.0");
  CHECK(folded("f32", "saturate f32(0x7fc00000)") == "0.0");
  CHECK(folded("bool", "ne f32(0x7fc00000), f32(0x7fc00000)") == "true");
  CHECK(folded("f32x2", "round f32x2(2.5, 3.5)") == "f32x2(2.0, 4.0)");
  CHECK(folded("tuple<f32, i32>", "frexp 12.0") == "tuple<f32, i32>(0.75, 4)");
  CHECK(folded("u32", "pack_half2 f32x2(1.0, -2.0)") == "3221240832u");
}

TEST_CASE("composites and matrices fold", "[ir]") {
  const std::string matrix = "matrix<f32x3, 2>(f32x3(1.0, 2.0, 3.0), f32x3(4.0, 5.0, 6.0))";
  CHECK(folded("i32x3", "construct i32x2(1, 2), i32(undefined)") == "i32x3(1, 2, i32(undefined))");
  CHECK(folded("i32x2", "shuffle i32x2(1, 2), i32x3(3, 4, 5) [4 0]") == "i32x2(5, 1)");
  CHECK(folded("i32", "extract_dynamic i32x2(1, 2), 7") == "i32(undefined)");
  CHECK(folded("u32x2", "bitcast f64(1.0)") == "u32x2(0u, 1072693248u)");
  CHECK(folded("i32x2", "select boolx2(true, false), i32x2(1, 2), i32x2(3, 4)") == "i32x2(1, 4)");
  CHECK(folded("f32x3", "matrix_mul f32x2(1.0, 10.0), " + matrix) == "f32x3(41.0, 52.0, 63.0)");
  CHECK(folded("f32x2", "matrix_mul " + matrix + ", f32x3(1.0, 10.0, 100.0)") == "f32x2(321.0, 654.0)");
  CHECK(folded("matrix<f32x2, 3>", "transpose " + matrix) ==
        "matrix<f32x2, 3>(f32x2(1.0, 4.0), f32x2(2.0, 5.0), f32x2(3.0, 6.0))");
  CHECK(folded("f32", "determinant matrix<f32x2, 2>(f32x2(1.0, 2.0), f32x2(3.0, 4.0))") == "-2.0");
  CHECK(folded("f32x3", "cross f32x3(1.0, 0.0, 0.0), f32x3(0.0, 2.0, 0.0)") == "f32x3(0.0, 0.0, 2.0)");
  CHECK(folded("f32", "ddx 1.0") == "");
}

TEST_CASE("the verifier finds faults in structure, visibility and types", "[ir]") {
  CHECK(fault_in("return") == "");
  CHECK(fault_in("return\nreturn") == "in function f, %2 (return) follows a terminator");
  CHECK(fault_in("%b = block\nreturn") == "in function f, %1 (block) has no end");
  CHECK(fault_in("%i = if %c\nexit %i\nend %i\nreturn") == "in function f, %3 (end) closes an if that has no else");
  CHECK(fault_in("%b = block\n%n: bool = not %c\nexit %b\nend %b\n%m: bool = not %n\nreturn") ==
        "in function f, %5 (not) uses a value from a region that has ended");
  CHECK(fault_in("%b = block\nexit %b\nend %b\nexit %b") ==
        "in function f, %4 (exit) must name an enclosing construct");
  CHECK(fault_in("%b = block\nexit %b, 1\nend %b\n%r: f32 = result\nreturn") ==
        "in function f, %2 (exit) delivers a value of the wrong type");
  CHECK(fault_in("%x: f32 = add 1.0, 1\nreturn") ==
        "in function f, %1 (add) has an operand 1 that does not fit N(N, N)");
  CHECK(fault_in("%x: i32 = sin 1\nreturn") == "in function f, %1 (sin) has an operand 0 that does not fit F(F)");
  CHECK(fault_in("%x: f32 = lt 1, 2\nreturn") == "in function f, %1 (lt) has a result that does not fit bools(N, N)");
  CHECK(fault_in("%x: i32 = neg 1, 2\nreturn") == "in function f, %1 (neg) has too many operands for N(N)");
}

TEST_CASE("the IR parser names the line of a fault", "[ir]") {
  CHECK(fault_in("%x: f32 = blend 1.0") == "line 3 of the IR: 'blend' is not an op");
  CHECK(Parsed("function f {\nreturn %x\n}").first_message() == "line 2 of the IR: 'x' is not defined");
  CHECK(Parsed("global @g: i32 private = 1.5.2").first_message() ==
        "line 1 of the IR: '1.5.2' is not a number that fits here");
}

TEST_CASE("runaway inlining and nesting meet a limit", "[ir]") {
  CHECK(optimiser_error(call_chain(600, 1)) == "calls nest deeper than the limit of 512");
  CHECK(optimiser_error(call_chain(60, 2)).ends_with("passes the limit of 2000000 instructions in a function"));

  constexpr int kDepth = 1001;
  std::string nested = "function f exported {\n%c: bool = parameter\n";
  for (int i = 0; i < kDepth; ++i) nested += format_text("%{} = if %c\n", i);
  nested += "demote\n";
  for (int i = kDepth; i-- > 0;) nested += format_text("exit %{0}\nelse\nkill\nend %{0}\n", i);
  CHECK(optimiser_error(nested + "return\n}") ==
        "control flow nests deeper than the limit of 1000 once calls are inlined");
}

}  // namespace
}  // namespace hlslc::testing
