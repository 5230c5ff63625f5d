#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ir/spirv.h"
#include "ir/type.h"

namespace hlslc::ir {

enum class Op : uint8_t {
#define OP(name, ...) name,
#define TYPED_OP(name, ...) name,
#include "ir/ops/all.def"
};

namespace trait {

enum : uint32_t {
  Pure = 1 << 0,        // a function of its operands
  Reads = 1 << 1,       // depends on memory or on other invocations, and changes nothing
  Effects = 1 << 2,     // stays even when its result is unused
  Unique = 1 << 3,      // never merged with an identical instruction
  Convergent = 1 << 4,  // never moved or merged across regions
  Commutative = 1 << 5,
  PerLane = 1 << 6,    // each lane of the result depends on that lane of the operands only
  Contracts = 1 << 7,  // takes NoContraction when exact
  Inexact = 1 << 8,    // devices may round it differently from the folder
  Atomic = 1 << 9,
  Subgroup = 1 << 10,  // takes the Subgroup scope in SPIR-V
  Grouped = 1 << 11,   // its immediate is a SPIR-V GroupOperation
  Opens = 1 << 12,     // begins a construct
  Divides = 1 << 13,   // begins a construct's next region
  Closes = 1 << 14,    // ends a construct
  Binds = 1 << 15,     // a phi: names a value that control flow delivers
  Terminator = 1 << 16,
  ReadsTexels = 1 << 17,  // reads its image operand; reusable only as the memory model allows
  InEntry = 1 << 18,      // works only in an entry point's own function, so its callers are all inlined
  Jumps = 1 << 19,        // its first operand names the enclosing construct that it leaves or restarts
  Carries = 1 << 20,      // only moves values, so it works on any type, handles included
  Arithmetic = 1 << 21,   // computes a number from numbers
  Composite = 1 << 22,    // builds a composite or takes one apart
  Computes = Pure | Arithmetic,
  Lanewise = Computes | PerLane,
  Rearranges = Pure | Carries | Composite,
  Wave = Reads | Convergent | Subgroup,
};

}  // namespace trait

inline constexpr uint16_t kGlslInstruction = 0x8000;
constexpr uint16_t glsl(uint16_t instruction) { return kGlslInstruction | instruction; }

struct OpInfo {
  std::string_view text;
  uint32_t traits;
  const char* signature;
  uint16_t float_opcode;
  uint16_t signed_opcode;
  uint16_t unsigned_opcode;
  uint16_t bool_opcode;
  uint16_t capability;

  constexpr uint16_t opcode(Scalar operand) const {
    if (operand == Scalar::Bool) return bool_opcode;
    if (is_float(operand)) return float_opcode;
    return is_signed(operand) ? signed_opcode : unsigned_opcode;
  }
};

namespace table {

using namespace trait;
using namespace spv;

inline constexpr OpInfo kOps[] = {
#define OP(name, text, signature, traits, opcode, capability) \
  {text, traits, signature, opcode, opcode, opcode, opcode, capability},
#define TYPED_OP(name, text, signature, traits, ...) {text, traits, signature, __VA_ARGS__, 0},
#include "ir/ops/all.def"
};

}  // namespace table

constexpr const OpInfo& info(Op op) { return table::kOps[static_cast<size_t>(op)]; }
// Whether the op has any of `traits`.
constexpr bool has_trait(Op op, uint32_t traits) { return (info(op).traits & traits) != 0; }

// `DriverUnroll` asks the driver to unroll the loop, and the optimiser not to.
enum class ControlHint : uint8_t { None, Flatten, Branch, Unroll, DontUnroll, DriverUnroll };

// `unroll_limit` is the N of [unroll(N)], or 0.
constexpr uint32_t loop_immediate(ControlHint hint, uint32_t unroll_limit) {
  return static_cast<uint32_t>(hint) | unroll_limit << 8;
}
constexpr ControlHint control_hint(uint32_t immediate) { return static_cast<ControlHint>(immediate & 0xFF); }
constexpr uint32_t unroll_limit(uint32_t immediate) { return immediate >> 8; }

inline constexpr uint32_t kSparse = 1;
// The immediate of a `precise` marker that dead code removal must keep even if it is unused.
inline constexpr uint32_t kKeptMarker = 1;

namespace sample_operand {
enum : uint32_t { kImage, kSampler, kCoordinate, kCompare, kBias, kLevel, kDdx, kDdy, kOffset, kMinimumLevel };
}
inline constexpr uint32_t kGatherOffset = 5;
// For the tex2D family, a `sample`'s immediate holds the ImageDimension, shifted by this.
inline constexpr uint32_t kDimensionShift = 8;

}  // namespace hlslc::ir
