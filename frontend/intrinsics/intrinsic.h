#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontend/check/typed_tree.h"
#include "frontend/intrinsics/signature.h"
#include "ir/builder.h"
#include "support/small_vector.h"
#include "support/suggestion.h"

namespace hlslc::frontend {

// A call to an intrinsic that is being lowered.
struct IntrinsicCall {
  ir::Builder& builder;
  ir::ConstantTable& constants;
  const Intrinsic& row;
  ir::Type result;
  ir::Value object;
  // Values, or pointers for `ref` parameters. The intrinsic's function assigns those of `out` and `inout` parameters.
  std::span<ir::Value> arguments;
  const Expression& source;

  ir::Value operator[](size_t index) const { return index < arguments.size() ? arguments[index] : ir::Value{}; }
  ir::Value number(ir::Type type, double value) const { return constants.number(type, value); }
  // The value of an argument that must be a constant. Otherwise reports an error and returns 0.
  uint32_t constant_argument(size_t index) const;
  // Reports an error if the shader model is older than 6.`minor`.
  void require_model(int minor) const;
  // Builds a value of the result's type from one value for each of its lanes.
  template <typename MakeLane>
  ir::Value by_lane(MakeLane&& make_lane) const {
    SmallVector<ir::Value, 4> lanes;
    for (uint32_t i = 0; i < builder.module.types[result].count; ++i) lanes.push_back(make_lane(i));
    return builder.construct(result, lanes);
  }
};

using ObjectSet = uint64_t;

template <typename... Objects>
constexpr ObjectSet objects(Objects... kinds) {
  return ((ObjectSet{1} << static_cast<int>(kinds)) | ...);
}

// Constraints and special cases that a signature cannot express.
enum class Rule : uint8_t {
  None,
  Multiply,       // mul(), whose argument shapes depend on each other
  Reduces,        // accepts a vector of any length, although it is not lanewise
  Square,         // the matrix must be square
  Signed,         // the integers must be signed
  NoFloats,       // floats are an error, where other integer functions convert them
  Select,         // also chooses between objects
  FloatTexture,   // needs a texture of floats before shader model 6.7
  AnySampler,     // also accepts a comparison sampler
  Model610,       // before shader model 6.10, a user's function of this name takes precedence
  Legacy,         // not in DXC's HLSL
  TextureShader,  // nor is this, and a user's function of this name takes precedence
  // Increments the counter before evaluating the argument, and passes the element's pointer as the object.
  ClaimsElement,
  RawAccess,  // the type must be storable in a buffer
  PointerCast,
  StaticPointerCast,
  GivesObject,  // of the ObjectKind in its detail, with the same element as its own object
  TrackedRecord,
  BarrierObject,
};

struct Intrinsic {
  // An op that takes the arguments as they are, or a function that builds the IR.
  struct Lowering {
    ir::Op op = ir::Op::Unreachable;
    ir::Value (*build)(IntrinsicCall&) = nullptr;
    uint32_t detail = 0;

    constexpr Lowering(ir::Op direct, uint32_t immediate = 0) : op(direct), detail(immediate) {}
    constexpr Lowering(ir::Value (*function)(IntrinsicCall&), uint32_t data = 0) : build(function), detail(data) {}
    constexpr Lowering(ir::Value (*function)(IntrinsicCall&), ir::Op used, uint32_t data = 0)
        : op(used), build(function), detail(data) {}
  };

  std::string_view name;
  Signature signature;
  Lowering lowering;
  ObjectSet owners = 0;  // the object types that it is a method of
  Rule rule = Rule::None;
};

// Whether it can be applied to each row of a matrix, or each lane of a long vector, on its own.
constexpr bool is_lanewise(const Intrinsic& row) {
  const Signature& signature = row.signature;
  return !row.owners && signature.count > 0 && signature.parameters[0].shape == TypePattern::Shape::Shared &&
         (signature.result.shares_shape() || signature.result.element == TypePattern::Element::Void);
}

// A vk::SampledTexture has the rows of its plain texture, less their sampler.
constexpr bool is_method_of(const Intrinsic& row, ObjectKind object) {
  const int sampled = static_cast<int>(object) - static_cast<int>(ObjectKind::SampledTexture1D);
  static_assert(static_cast<size_t>(ObjectKind::SampledTexture1D) <= 8 * sizeof(ObjectSet));
  return row.owners & (sampled < 0 ? objects(object) : objects(ObjectKind::Texture1D) << sampled);
}

// Each family has its own file. Within a table, the rows for one name must be adjacent.
std::span<const Intrinsic> math_intrinsics();
std::span<const Intrinsic> bit_intrinsics();
std::span<const Intrinsic> matrix_intrinsics();
std::span<const Intrinsic> wave_intrinsics();
std::span<const Intrinsic> stage_intrinsics();
std::span<const Intrinsic> ray_intrinsics();
std::span<const Intrinsic> memory_intrinsics();
std::span<const Intrinsic> legacy_intrinsics();
std::span<const Intrinsic> texture_methods();
std::span<const Intrinsic> buffer_methods();
std::span<const Intrinsic> stage_methods();
std::span<const Intrinsic> ray_query_methods();
std::span<const Intrinsic> node_methods();
std::vector<std::span<const Intrinsic>> intrinsic_tables();

// The rows for a function or, given an object type, for its method. They may include rows for other object types.
std::span<const Intrinsic> find_intrinsic(const Type* object, std::string_view name);
// FXC's `texture.Length`, as a method without arguments. Null if the type has none.
const Intrinsic* length_property(const Type* object);
void suggest_intrinsics(const Type* object, Suggester& suggester);

// `flags` combines a RayQuery type's `count` with the flags passed to a call.
void check_micromap_flags(Diagnostics& diagnostics, uint32_t flags, SourceLocation location);
// Used by both the `discard` statement and clip().
void emit_discard(ir::Builder& builder);
// A pointer to a structured buffer's element, for `[]` and the buffer's methods.
ir::Value element_pointer(ir::Builder& builder, ir::Value buffer, ir::Value index);
ir::Value claim_element(ir::Builder& builder, ir::Value buffer);
// Lowers an Interlocked function or method. Its arguments from the second on are the values and the optional `out`.
void emit_atomic(IntrinsicCall& call, ir::Value pointer);

}  // namespace hlslc::frontend
