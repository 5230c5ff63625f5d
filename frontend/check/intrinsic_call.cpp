#include <algorithm>

#include "frontend/check/builtin.h"
#include "frontend/check/call.h"
#include "frontend/check/expression.h"
#include "frontend/check/node.h"
#include "frontend/check/record.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

using Element = TypePattern::Element;
using Shape = TypePattern::Shape;

// Makes one row's signature concrete for one call.
class Match {
 public:
  // With `keeps_literals`, arguments that are all literals leave the call in their type, to be folded.
  Match(Context& context, const Call& call, const Intrinsic& row, bool keeps_literals = false)
      : context_(context), call_(call), row_(row), keeps_literals_(keeps_literals) {}

  SmallVector<Parameter, 10> parameters;
  const Type* result = nullptr;
  Cost cost = 0;
  std::string* reason = nullptr;

  bool run() {
    const bool brings_sampler = call_.object && info_of(call_.object->type->object).resource.combined;
    return brings_sampler ? fit(row_.signature.without_sampler()) : fit(row_.signature);
  }

 private:
  bool fit(const Signature& signature) {
    const size_t count = call_.arguments.size();
    if (count < signature.required || (count > signature.count && !signature.is_variadic)) {
      if (signature.required == signature.count)
        return fail(msg::why_argument_count, signature.count, signature.count == 1 ? "" : "s");
      return fail(msg::why_argument_range, signature.required, signature.count);
    }
    if (!deduce(signature)) return false;
    if (shape_ && shape_->is_long_vector() && !is_lanewise(row_) && row_.rule != Rule::Reduces)
      return fail(msg::why_long_vector);
    for (size_t i = 0; i < count; ++i) {
      const Expression* argument = call_.arguments[i];
      parameters.push_back(i < signature.count
                               ? Parameter{concrete(signature.parameters[i], argument), signature.parameters[i].passing}
                               : Parameter{settle(context_, decay(context_, argument))->type, Passing::In});
      if (!parameters.back().type) return fail(msg::why_not_struct, i + 1);
    }
    result = concrete(signature.result, nullptr);
    if (!apply_rule()) return false;
    for (size_t i = 0; i < count; ++i) {
      const auto one = argument_cost(context_, call_.arguments[i], parameters[i]);
      if (!one && reason) *reason = describe_mismatch(context_, i, call_.arguments[i], parameters[i]);
      if (!one) return false;
      cost += *one;
    }
    return true;
  }

  // Most calls fail on some rows, so the text is made only when it is wanted.
  template <typename Row, typename... Args>
  bool fail(const Row& why, const Args&... arguments) {
    if (reason) *reason = why(arguments...).text;
    return false;
  }

  bool deduce(const Signature& signature) {
    std::optional<ScalarKind> scalar;
    ScalarKind settled = ScalarKind::Bool;
    Element element = Element::Any;
    bool is_fixed = false;
    for (size_t i = 0; i < std::min<size_t>(call_.arguments.size(), signature.count); ++i) {
      const TypePattern pattern = signature.parameters[i];
      const Expression* argument = call_.arguments[i];
      const Type* type = argument->type;
      if (pattern.element == Element::Whole) whole_ = settle(context_, decay(context_, argument))->type;
      if (pattern.passing == Passing::Out || (!pattern.is_generic() && !pattern.shares_shape())) continue;
      if (!type->is_numeric() && !type->is(TypeKind::Enum))
        return fail(msg::why_not_number, i + 1, context_.text(type));
      if (pattern.shares_shape() && !share_shape(pattern, type)) return fail(msg::why_shape, i + 1);
      if (!pattern.is_generic() || is_fixed) continue;
      element = pattern.element;
      scalar = scalar ? common_scalar(*scalar, type->scalar) : type->scalar;
      settled = std::max(settled, settled_scalar(context_, argument));
      is_fixed = pattern.passing == Passing::Reference;
    }
    if (!scalar) return true;
    scalar_ = is_literal(*scalar) && !keeps_literals_ ? settled : *scalar;
    const ScalarKind given = scalar_;
    if (!fit_scalar(element) || (is_fixed && (scalar_ != given || precision_of(given) < 32))) {
      return fail(msg::why_element_type, context_.text(context_.types.scalar(given)));
    }
    return true;
  }

  bool share_shape(TypePattern pattern, const Type* type) {
    type = context_.types.with_scalar(type, type->scalar);
    if (pattern.shape == Shape::SharedVector && type->is(TypeKind::Matrix)) {
      if (type->components() > 4) return false;
      type = context_.types.vector(type->scalar, type->components());
    }
    if (shape_ && shape_->is(TypeKind::Matrix) && type->is(TypeKind::Matrix) && !common_shape(shape_, type)) {
      type = context_.types.numeric(type->scalar, std::min(type->rows, shape_->rows),
                                    std::min(type->columns, shape_->columns));
    }
    shape_ = shape_ ? common_shape(shape_, type) : type;
    return shape_;
  }

  bool fit_scalar(Element element) {
    using enum ScalarKind;
    if (scalar_ == PackedInt8 || scalar_ == PackedUint8) scalar_ = Uint;
    switch (element) {
      case Element::Number:
        if (scalar_ == Bool) scalar_ = Int;
        return true;
      case Element::Float:
        if (scalar_ == Double) scalar_ = Float;
        [[fallthrough]];
      case Element::Real:
        if (!is_float(scalar_)) scalar_ = scalar_ == LiteralInt ? LiteralFloat : Float;
        return true;
      case Element::Integer:
        if (scalar_ == Bool) scalar_ = Uint;
        if (is_float(scalar_) && row_.rule != Rule::NoFloats) scalar_ = Int;
        return !is_float(scalar_);
      case Element::Word:
        if (scalar_ == Bool) scalar_ = Uint;
        return ir::bit_width(ir_scalar(scalar_)) == 32;
      case Element::Short:
        if (call_.arguments[0]->type->is_literal()) scalar_ = is_float(scalar_) ? Float16 : Int16;
        return ir::bit_width(ir_scalar(scalar_)) == 16;
      default: return true;
    }
  }

  const Type* whole() const {
    if (call_.object && call_.object->type->element.type) return call_.object->type->element.type;
    if (!call_.template_arguments.empty()) return call_.template_arguments[0].type.type;
    return whole_ ? whole_ : context_.types.scalar(ScalarKind::Uint);
  }

  const Type* shaped(ScalarKind scalar, TypePattern pattern) const {
    TypeTable& types = context_.types;
    if (pattern.shape == Shape::Fixed) return types.numeric(scalar, pattern.rows, pattern.columns);
    if (pattern.shares_shape()) return types.with_scalar(shape_, scalar);
    if (pattern.shape == Shape::Transposed) return types.numeric(scalar, shape_->columns, shape_->rows);
    const ir::ResourceInfo image = info_of(call_.object->type->object).resource;
    const uint32_t layer = image.arrayed && pattern.shape != Shape::Dimensions;
    return types.scalar_or_vector(
        scalar, dimension_count(image.dimension) + layer + (pattern.shape == Shape::CoordinateAndLevel));
  }

  const Type* concrete(TypePattern pattern, const Expression* argument) const {
    TypeTable& types = context_.types;
    switch (pattern.element) {
      case Element::TexelScalar: return shaped(first_leaf(whole())->scalar, pattern);
      case Element::Whole: return whole();
      case Element::Scalar: return shaped(effective_scalar(context_, pattern.scalar), pattern);
      case Element::Void: return types.void_type();
      case Element::Sampler:
        if (argument->type->is(ObjectKind::SamplerState)) return argument->type;
        if (argument->type->is(ObjectKind::SamplerComparisonState) && row_.rule == Rule::AnySampler)
          return argument->type;
        return types.object(ObjectKind::SamplerState);
      case Element::ComparisonSampler: return types.object(ObjectKind::SamplerComparisonState);
      case Element::String: return types.intern({TypeKind::String});
      case Element::Scene: return types.object(ObjectKind::AccelerationStructure);
      case Element::Ray: return builtin_struct(context_, SpecialType::RayDesc);
      case Element::Struct: {
        const Type* type = argument->type->is_block() ? argument->type->element.type : argument->type;
        refuse_model_6_9_types(context_, type, argument->location, "a payload");
        return type->is(TypeKind::Struct) && is_plain_data(type) ? type : nullptr;
      }
      default: return shaped(scalar_, pattern);
    }
  }

  // If the operands' inner dimensions differ, the larger is truncated.
  void shape_product() {
    TypeTable& types = context_.types;
    const Type* left = call_.arguments[0]->type;
    const Type* right = call_.arguments[1]->type;
    const bool left_is_matrix = left->is(TypeKind::Matrix);
    const bool right_is_matrix = right->is(TypeKind::Matrix);
    const auto is_scalar = [](const Type* type) { return !type->is(TypeKind::Matrix) && !type->is(TypeKind::Vector); };
    if (is_scalar(left) || is_scalar(right)) {
      parameters[0].type = types.with_scalar(left, scalar_);
      parameters[1].type = types.with_scalar(right, scalar_);
      result = parameters[is_scalar(left) ? 1 : 0].type;
      return;
    }
    const uint32_t left_inner = left->columns;
    const uint32_t right_inner = right_is_matrix ? right->rows : right->columns;
    uint32_t inner = std::min(left_inner, right_inner);
    if ((!left_is_matrix && left_inner == 1) || (!right_is_matrix && right_inner == 1))
      inner = std::max(left_inner, right_inner);
    parameters[0].type = types.numeric(scalar_, left_is_matrix ? left->rows : 0, inner);
    parameters[1].type = right_is_matrix ? types.numeric(scalar_, inner, right->columns) : types.vector(scalar_, inner);
    if (left_is_matrix && right_is_matrix) {
      result = types.numeric(scalar_, left->rows, right->columns);
    } else {
      result = left_is_matrix ? types.vector(scalar_, left->rows)
                              : types.numeric(scalar_, 0, right_is_matrix ? right->columns : 0);
    }
  }

  bool shape_pointer_cast() {
    const Type* from = call_.arguments[0]->type;
    const auto given = call_.template_arguments;
    if (!from->is(ObjectKind::BufferPointer)) return fail(msg::why_not_buffer_pointer);
    if (given.empty() || given[0].is_value || (given.size() > 1 && !given[1].is_value))
      return fail(msg::why_type_and_alignment);
    const auto alignment = static_cast<uint32_t>(given.size() > 1 ? given[1].value : 0);
    parameters[0].type = from;
    result = context_.types.object(ObjectKind::BufferPointer, given[0].type, alignment);
    if (from->count && alignment > from->count) return fail(msg::why_raised_alignment);
    const bool is_upcast =
        from->element.type == given[0].type.type || derives_from(from->element.type, given[0].type.type);
    return row_.rule == Rule::PointerCast || is_upcast || fail(msg::why_not_base);
  }

  // For a raw buffer's atomics, a literal is unsigned unless it is negative.
  bool has_signed_value() const {
    if (!call_.object) return ir::is_signed(ir_scalar(scalar_));
    const Expression* value = call_.arguments[1];
    return value->type->is_literal() ? evaluate_integer(context_, value).value_or(0) < 0
                                     : ir::is_signed(ir_scalar(value->type->scalar));
  }

  bool apply_rule() {
    if (!call_.template_arguments.empty() && (call_.template_arguments[0].is_value || contains_resource(whole()))) {
      return fail(msg::why_resource_argument);
    }
    if (!call_.template_arguments.empty() && (whole()->is(TypeKind::Void) || whole()->is_open_array()))
      return fail(msg::why_no_size);
    switch (row_.rule) {
      case Rule::Multiply:
        if (call_.arguments[0]->type->is_long_vector() || call_.arguments[1]->type->is_long_vector())
          return fail(msg::why_long_vector);
        shape_product();
        return true;
      case Rule::Signed: return has_signed_value() || fail(msg::why_unsigned);
      case Rule::Square: {
        const uint32_t size = std::min<uint32_t>(shape_->rows, shape_->columns);
        parameters[0].type = context_.types.numeric(scalar_, size, size);
        return shape_->is(TypeKind::Matrix) || shape_->components() == 1 || fail(msg::why_not_square);
      }
      case Rule::FloatTexture:
        return is_float(whole()->scalar) || context_.rules.samples_integer_textures || fail(msg::why_integer_texture);
      case Rule::TextureShader:
      case Rule::Legacy: return context_.rules.has_legacy_sampling || fail(msg::why_legacy_intrinsic);
      case Rule::RawAccess:
        return !is_complete(context_, whole()) || has_bytes(whole()) ||
               fail(msg::why_not_buffer_type, context_.text(whole()));
      case Rule::PointerCast:
      case Rule::StaticPointerCast: return shape_pointer_cast();
      case Rule::GivesObject:
        result = context_.types.object(static_cast<ObjectKind>(row_.lowering.detail), call_.object->type->element);
        return true;
      case Rule::TrackedRecord:
        return whole()->record->annotations->find(ir::AttributeKind::NodeTrackSharing) ||
               fail(msg::why_untracked_record);
      case Rule::BarrierObject:
        return holds_records(whole()) ||
               (whole()->is_resource() && !whole()->is_of_node() && info_of(whole()->object).resource.writable) ||
               fail(msg::why_not_barrier_object);
      default: return true;
    }
  }

  Context& context_;
  const Call& call_;
  const Intrinsic& row_;
  bool keeps_literals_;
  ScalarKind scalar_ = ScalarKind::Float;
  const Type* shape_ = nullptr;
  const Type* whole_ = nullptr;
};

bool is_for(const Intrinsic& row, const Call& call) {
  return !call.object || is_method_of(row, call.object->type->object);
}

// Once a generic or signed row fits, no later row replaces it, whatever its cost.
const Intrinsic* best_row(Context& context, const Call& call, std::span<const Intrinsic> rows, Cost& cost) {
  const Intrinsic* best = nullptr;
  for (const Intrinsic& row : rows) {
    Match match(context, call, row);
    if (!is_for(row, call) || !match.run() ||
        (best && (match.cost >= cost || best->signature.parameters[0].is_generic() || best->rule == Rule::Signed)))
      continue;
    best = &row;
    cost = match.cost;
  }
  return best;
}

const Expression* report_no_row(Context& context, const Call& call, std::span<const Intrinsic> rows) {
  context.error(call.location, msg::no_matching_intrinsic(call.name, describe_arguments(context, call)));
  const bool has_choice =
      std::count_if(rows.begin(), rows.end(), [&](const Intrinsic& row) { return is_for(row, call); }) > 1;
  for (const Intrinsic& row : rows) {
    std::string reason;
    Match match(context, call, row);
    match.reason = &reason;
    if (is_for(row, call) && !match.run())
      context.diagnostics.report(call.location,
                                 has_choice ? msg::note_form_rejected(reason) : msg::note_reason(reason));
  }
  return context.invalid();
}

// Atomics need memory that other invocations share.
bool require_shared_place(Context& context, const Call& call, const Expression* place) {
  if (!require_writable(context, place, "apply an atomic operation to")) return false;
  const Expression* root = root_of(place);
  bool is_shared = place->kind != ExpressionKind::Field || !place->variable->bit_width;
  if (root->kind == ExpressionKind::Texel) is_shared = root->type->components() == 1;
  if (root->kind == ExpressionKind::Variable) {
    const Variable& variable = *root->variable;
    is_shared = is_shared && (variable.passing != Passing::In || variable.storage == Storage::GroupShared ||
                              variable.storage == Storage::External);
  }
  if (!is_shared) context.error(place->range, msg::bad_atomic_target(call.name));
  return is_shared;
}

const Expression* make_intrinsic(Context& context, const Call& call, const Intrinsic& row, const Match& match) {
  SmallVector<const Expression*, 10> operands;
  SmallVector<Parameter, 10> parameters;
  bool has_effects = match.result->is(TypeKind::Void);
  if (call.object) {
    const bool is_query = call.object->type->is(ObjectKind::RayQuery);
    parameters.push_back({call.object->type, is_query ? Passing::Reference : Passing::In});
    operands.push_back(bind_argument(context, call.object, parameters.back()));
    has_effects = has_effects || is_query || info_of(call.object->type->object).resource.writable;
  }
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Parameter parameter = match.parameters[i];
    const bool is_atomic = parameter.passing == Passing::Reference && parameter.type->is_numeric();
    if (is_atomic && !require_shared_place(context, call, call.arguments[i])) return context.invalid();
    parameters.push_back(parameter);
    operands.push_back(bind_argument(context, call.arguments[i], parameter));
    if (operands.back()->is_error()) return context.invalid();
    has_effects = has_effects || parameter.passing != Passing::In;
  }
  if (!require_complete(context, match.result, call.range)) return context.invalid();
  Expression* node = context.make(ExpressionKind::Intrinsic, match.result, call.range, operands);
  node->location = call.location;
  node->has_effects = node->has_effects || has_effects;
  node->is_constant = node->is_constant && !has_effects && !operands.empty();
  node->intrinsic = context.nodes().make<IntrinsicUse>(&row, context.nodes().copy(parameters));
  return node;
}

// `sqrt(2.0)` is still a literal, so that it suits half and double alike.
const Expression* fold_on_literals(Context& context, const Call& call, const Intrinsic& row) {
  const auto is_literal_constant = [](const Expression* argument) {
    return argument->kind == ExpressionKind::Constant && argument->type->is_literal();
  };
  const TypePattern result = row.signature.result;
  if (call.object || result.element < Element::Number || result.element > Element::Float ||
      !std::all_of(call.arguments.begin(), call.arguments.end(), is_literal_constant)) {
    return nullptr;
  }
  Match match(context, call, row, true);
  const Expression* folded = match.run() ? fold_literal(context, make_intrinsic(context, call, row, match)) : nullptr;
  return folded && folded->kind == ExpressionKind::Constant ? folded : nullptr;
}

}  // namespace

std::optional<Cost> intrinsic_cost(Context& context, const Call& call, std::span<const Intrinsic> rows) {
  if (rows[0].rule == Rule::Model610 && !context.options.profile.at_least(6, 10)) return std::nullopt;
  if (rows[0].rule == Rule::TextureShader) return std::nullopt;
  Cost cost = 0;
  return !call.has_template_arguments && best_row(context, call, rows, cost) ? std::optional(cost) : std::nullopt;
}

const Expression* call_intrinsic(Context& context, const Call& call, std::span<const Intrinsic> rows) {
  if (context.mentions) context.mention({context.intern(call.name), call.location}, Mentions::Role::Call, nullptr);
  if (rows[0].rule == Rule::Select && call.arguments.size() == 3) {
    return make_select(context, call.arguments[0], call.arguments[1], call.arguments[2], call.range);
  }
  Cost cost = 0;
  const Intrinsic* row = rows.size() == 1 ? rows.data() : best_row(context, call, rows, cost);
  if (!row) return report_no_row(context, call, rows);
  Match match(context, call, *row);
  if (!match.run()) return report_no_row(context, call, rows);
  if (row->lowering.op == ir::Op::Pow) warn_of_power(context, call.arguments[0]);
  if (const Expression* folded = fold_on_literals(context, call, *row)) return folded;
  return make_intrinsic(context, call, *row, match);
}

}  // namespace hlslc::frontend
