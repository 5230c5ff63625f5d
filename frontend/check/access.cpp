#include "frontend/check/call.h"
#include "frontend/check/conversion.h"
#include "frontend/check/declaration.h"
#include "frontend/check/expression.h"
#include "frontend/check/lookup.h"
#include "frontend/check/node.h"
#include "frontend/check/record.h"
#include "frontend/check/template.h"
#include "frontend/check/warnings/warnings.h"
#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

// A part of `whole`, which is a place if the whole is.
Expression* make_part(Context& context, ExpressionKind kind, const Type* type, SourceRange range,
                      std::initializer_list<const Expression*> operands) {
  const Expression* whole = *operands.begin();
  Expression* part = context.make(kind, type, range, operands);
  part->is_place = whole->is_place;
  part->is_read_only = whole->is_read_only;
  return part;
}

const Expression* make_field(Context& context, const Expression* object, Variable& field, SourceRange range) {
  if (field.type->is_error()) return context.invalid();
  if (Variable* outer = field.holder ? field.holder->unnamed_field : nullptr; outer && object->type != outer->type.type)
    object = make_field(context, object, *outer, range);
  if (object->is_error()) return object;
  const Type* holder = object->type;
  while (holder && holder->record != field.holder) holder = holder->record->base;
  if (!holder) return context.error(range, msg::not_a_member(context.text(field.name), context.text(object->type)));
  Expression* part =
      make_part(context, ExpressionKind::Field, field.type.type, range, {to_base(context, object, holder)});
  part->is_read_only = part->is_read_only || field.type.qualifiers.is_const;
  part->variable = &field;
  return part;
}

const Expression* check_struct_member(Context& context, const Expression* object, const syntax::Expression& written) {
  if (!require_complete(context, object->type, object->range)) return context.invalid();
  const syntax::Name& name = *written.name;
  Scope* members = member_scope(context, object->type, name);
  if (!members || is_lost(context, name.word.symbol)) return context.invalid();
  Found found;
  context.scopes.find_member(members, name.word.symbol, Wanted::Values, found);
  context.mention_all(name.word, found);
  const std::string_view word = context.text(name.word.symbol);
  if (found.empty()) {
    Suggester suggester(word);
    if (!context.diagnostics.is_trapped())
      context.scopes.suggest(members, false, Wanted::Values, context.compilation.symbols, suggester);
    context.error(written.location, msg::no_member(context.text(object->type), word, did_you_mean(suggester)));
    offer_spelling(context, name.word.location, suggester);
    return context.invalid();
  }
  Variable* member = found[0]->as<Variable>();
  if (Template* origin = found[0]->as<Template>(); origin && origin->form == Template::Form::Variable) {
    member = instantiate_variable(context, *origin, name);
    if (!member) return context.invalid();
  }
  if (!member) return context.error(written.location, msg::method_not_called(word));
  if (member->storage == Storage::Field) return make_field(context, object, *member, written.range);
  return refer_to(context, *member, written.range);
}

bool read_swizzle(std::string_view word, const Type* type, Lanes& lanes) {
  // 0 to 3 for `xyzw`, and 4 to 7 for `rgba`.
  static constexpr auto kCodes = [] {
    std::array<uint8_t, 256> codes{};
    codes.fill(UINT8_MAX);
    for (uint8_t i = 0; i < 8; ++i) codes["xyzwrgba"[i]] = i;
    return codes;
  }();
  const int family = kCodes[static_cast<uint8_t>(word[0])] & 4;
  for (const uint8_t letter : word) {
    const int lane = kCodes[letter] ^ family;
    if (lane >= type->columns || lanes.count == 4) return false;
    lanes.index[lanes.count++] = static_cast<uint8_t>(lane);
  }
  return true;
}

// `_m00_m11` counts from 0 and `_11_22` from 1.
bool read_cells(std::string_view word, const Type* type, Lanes& lanes) {
  const std::string_view prefix = word.starts_with("_m") ? "_m" : "_";
  const char origin = prefix.size() == 2 ? '0' : '1';
  for (; !word.empty(); word.remove_prefix(prefix.size() + 2)) {
    if (!word.starts_with(prefix) || word.size() < prefix.size() + 2 || lanes.count == 4) return false;
    const auto row = static_cast<unsigned>(word[prefix.size()] - origin);
    const auto column = static_cast<unsigned>(word[prefix.size() + 1] - origin);
    if (row >= type->rows || column >= type->columns) return false;
    lanes.index[lanes.count++] = static_cast<uint8_t>(row * 4 + column);
  }
  return true;
}

const Expression* check_swizzle(Context& context, const Expression* object, const syntax::Expression& written) {
  const std::string_view word = context.text(written.name->word.symbol);
  const bool is_matrix = object->type->is(TypeKind::Matrix);
  if (object->type->is_long_vector())
    return context.error(written.location, msg::long_vector_swizzle(context.text(object->type)));
  Lanes lanes{};
  if (!(is_matrix ? read_cells(word, object->type, lanes) : read_swizzle(word, object->type, lanes))) {
    return context.error(written.location, msg::no_component(context.text(object->type),
                                                             word.size() > (is_matrix ? 4U : 1U) ? "s" : "", word));
  }
  Expression* part =
      make_part(context, is_matrix ? ExpressionKind::MatrixCells : ExpressionKind::Swizzle,
                context.types.scalar_or_vector(object->type->scalar, lanes.count), written.range, {object});
  part->lanes = lanes;
  return fold_literal(context, part);
}

const Expression* to_index(Context& context, const Expression* index) {
  index = decay(context, index);
  const Type* type = index->type;
  if (type->is_error()) return index;
  if (!type->is_numeric() || type->components() != 1) {
    return context.error(index->range, msg::index_not_scalar(context.text(type)));
  }
  const bool is_plain_integer = is_integer(type->scalar) && precision_of(type->scalar) != 64;
  return cast(context, index,
              context.types.scalar(is_plain_integer ? settled_scalar(context, index) : ScalarKind::Uint), index->range);
}

const Expression* index_value(Context& context, const Expression* object, const Expression* index, SourceRange range) {
  index = to_index(context, index);
  if (index->is_error()) return index;
  const bool is_string = object->kind == ExpressionKind::String;
  object = is_string ? as_characters(context, object) : settle(context, object);
  const Type* type = object->type;
  const Type* element = type->element.type;
  uint32_t count = type->count;
  if (type->is_numeric()) {
    const bool is_matrix = type->is(TypeKind::Matrix);
    element = is_matrix ? context.types.vector(type->scalar, type->columns) : context.types.scalar(type->scalar);
    count = is_matrix ? type->rows : type->columns;
  }
  const auto known = evaluate_integer(context, index);
  if (known && (*known < 0 || (count && !type->length && *known >= count))) {
    // Macros that spell out a string read past its end in branches that never run.
    if (is_string) return context.make_integer(ScalarKind::Uint, range, 0);
    // In a template this may be in a branch that the instance never runs, so it is only advice there.
    const bool is_old_array = context.rules.array_index_may_be_outside && !type->is_numeric() && !context.state_value;
    if (context.at.instantiation || is_old_array || is_dead(context) || context.state_value == StateValue::None) {
      context.diagnostics.report(index->range, msg::index_out_of_bounds_allowed(*known, context.text(type)));
    } else {
      return context.error(index->range, msg::index_out_of_bounds(*known, context.text(type)));
    }
  }
  if (const Expression* root = root_of(object);
      !known && root->kind == ExpressionKind::Variable && (!type->is(TypeKind::Vector) || type->is_long_vector())) {
    root->variable->needs_memory = true;
  }
  Expression* part = make_part(context, ExpressionKind::Index, element, range, {object, index});
  part->is_read_only = part->is_read_only || type->is_patch();
  return part;
}

const Expression* make_texel(Context& context, const Expression* image, const Expression* coordinate,
                             const Expression* level, SourceRange range) {
  const ir::ResourceInfo info = info_of(image->type->object).resource;
  const Type* wanted = context.types.scalar_or_vector(ScalarKind::Uint, dimension_count(info.dimension) + info.arrayed);
  if (context.rules.coordinates_are_exact && coordinate->type->is_numeric() && wanted->components() > 1 &&
      coordinate->type->components() != wanted->components()) {
    return context.error(coordinate->range, msg::coordinate_count(context.text(image->type), wanted->components(),
                                                                  context.text(coordinate->type)));
  }
  coordinate = convert(context, coordinate, wanted);
  if (level) level = convert(context, level, context.types.scalar(ScalarKind::Uint));
  if (coordinate->is_error() || (level && level->is_error())) return context.invalid();
  const Expression* operands[] = {image, coordinate, level};
  Expression* texel =
      context.make(ExpressionKind::Texel, image->type->element.type, range, std::span(operands, level ? 3 : 2));
  texel->is_place = true;
  texel->is_read_only = !info.writable;
  return texel;
}

bool has_texels(const Type* type) {
  if (!type->is_resource()) return false;
  const ir::ResourceInfo info = info_of(type->object).resource;
  return info.kind == ir::ResourceKind::Image && info.dimension != ir::ImageDimension::Cube &&
         info.dimension != ir::ImageDimension::Subpass;
}

bool has_levels_named(const Type* type, std::string_view word) {
  if (!has_texels(type)) return false;
  const ir::ResourceInfo info = info_of(type->object).resource;
  if (info.multisampled) return word == "sample";
  return word == "mips" && !info.writable && info.dimension != ir::ImageDimension::Buffer;
}

const Expression* index_object(Context& context, const Expression* object, const Expression* index, SourceRange range) {
  const Type* type = object->type;
  if (type->is_error() || index->is_error()) return context.invalid();
  if (type->is(TypeKind::Array) || type->is_patch() || type->is(TypeKind::Vector) || type->is(TypeKind::Matrix)) {
    return index_value(context, object, index, range);
  }
  if (object->kind == ExpressionKind::String) return index_value(context, object, index, range);
  if (has_texels(type)) return make_texel(context, object, index, nullptr, range);
  if (const Expression* element = type->is_of_node() ? index_node_object(context, object, index, range) : nullptr)
    return element;
  const bool is_buffer =
      type->is_resource() && info_of(type->object).resource.kind == ir::ResourceKind::StructuredBuffer;
  if (is_buffer || type->is(TypeKind::Heap)) {
    const Type* one_uint = context.types.scalar(ScalarKind::Uint);
    index = index->type->components() > 1 ? convert(context, index, one_uint) : to_index(context, index);
    if (index->is_error()) return index;
    Expression* element =
        is_buffer
            ? context.make(ExpressionKind::BufferElement, type->element.type, range, {object, index})
            : context.make(ExpressionKind::HeapElement, context.types.intern({TypeKind::HeapElement}), range, {index});
    if (!is_buffer) element->heap = static_cast<ir::Heap>(type->count);
    element->is_constant = false;
    element->is_place = is_buffer;
    element->is_read_only = is_buffer && !info_of(type->object).resource.writable;
    if (is_buffer || !object->has_effects) return element;
    return context.make(ExpressionKind::Sequence, element->type, range, {object, element});
  }
  if (const Expression* call = call_operator(context, "[]", decay(context, object), {&index, 1}, range)) return call;
  return context.error(range, msg::not_indexable(context.text(type)));
}

}  // namespace

const Expression* refer_to(Context& context, Variable& variable, SourceRange range) {
  const bool is_evaluated = !context.at.is_unevaluated;
  if (variable.postponed && (is_evaluated || variable.type->is_open_array()))
    define_postponed_static(context, variable, range.first);
  if (variable.type->is_error()) return context.invalid();
  if (variable.storage == Storage::Constant) return context.make_constant(variable.type.type, range, variable.constant);
  const Function* function = context.at.function;
  if (variable.storage == Storage::Field && is_evaluated) {
    if (function && function->owner) return make_field(context, check_this(context, range), variable, range);
    return context.error(range, msg::field_needs_object(context.text(variable.name)));
  }
  if (variable.type->is(TypeKind::String) && variable.initialiser) {
    Expression* text = context.nodes().make<Expression>(*variable.initialiser);
    text->range = range;
    return text;
  }
  if (variable.storage == Storage::Ignored && context.state_value != StateValue::None) {
    return context.error(range, msg::unusable_type(context.text(variable.name), context.text(variable.type.type)));
  }
  if (variable.owner && function && variable.owner != function && !variable.constant && is_evaluated) {
    return context.error(range, msg::outer_function_variable(context.text(variable.name)));
  }
  if (!variable.first_use && is_evaluated) {
    variable.first_use = range.first;
    context.outside_change_count += variable.is_of_instance;  // it is now too late to specialise it
  }
  Expression* node = context.make(ExpressionKind::Variable, variable.type.type, range);
  node->variable = &variable;
  node->is_place = true;
  node->is_read_only = variable.type.qualifiers.is_const;
  node->is_constant = static_cast<bool>(variable.constant);
  return node;
}

const Expression* check_this(Context& context, SourceRange range) {
  const Function* function = context.at.function;
  if (!function || !function->owner) return context.error(range, msg::this_outside_method);
  context.at.has_seen_dependent |= function->owner->is_dependent;
  Expression* node = context.make(ExpressionKind::This, function->owner->type, range);
  node->is_place = true;
  node->is_constant = false;
  return node;
}

const Expression* check_member(Context& context, const Expression* object, const syntax::Expression& written) {
  object = decay(context, object);
  const Type* type = object->type;
  if (type->is_error()) return object;
  if (type->is_numeric()) return check_swizzle(context, object, written);
  if (type->is(TypeKind::Struct)) return check_struct_member(context, object, written);
  const std::string_view word = context.text(written.name->word.symbol);
  if (word == "Length" && type->is_aggregate() && (context.rules.arrays_have_length || type->is_patch())) {
    return context.make_integer(ScalarKind::Uint, written.range, type->count);
  }
  if (const Intrinsic* row = word == "Length" && context.rules.resources_have_length ? length_property(type) : nullptr)
    return call_intrinsic(context, {written.range, written.location, word, object}, {row, 1});
  if (type->is(TypeKind::Object) && !find_intrinsic(type, word).empty())
    return context.error(written.location, msg::method_not_called(word));
  return context.error(written.location, msg::no_legacy_member(context.text(type), word));
}

const Expression* check_index(Context& context, const syntax::Expression& written) {
  const syntax::Expression& inner = *written.left;
  if (inner.kind != syntax::ExpressionKind::Index || inner.left->kind != syntax::ExpressionKind::Member) {
    const Expression* object = check_expression(context, inner);
    return index_object(context, object, check_expression(context, *written.right), written.range);
  }
  // `texture.mips[level][coordinate]` and `texture.sample[index][coordinate]` are one access each.
  const Expression* object = check_expression(context, *inner.left->left);
  const bool is_texel = has_levels_named(object->type, context.text(inner.left->name->word.symbol));
  if (!is_texel) object = check_member(context, object, *inner.left);
  const Expression* first = check_expression(context, *inner.right);
  if (is_texel) return make_texel(context, object, check_expression(context, *written.right), first, written.range);
  object = index_object(context, object, first, inner.range);
  return index_object(context, object, check_expression(context, *written.right), written.range);
}

const Expression* root_of(const Expression* place) {
  while ((place->kind >= ExpressionKind::Field && place->kind <= ExpressionKind::Index) ||
         place->kind == ExpressionKind::Assign || place->kind == ExpressionKind::Update) {
    place = place->operands[0];
  }
  return place;
}

bool require_writable(Context& context, const Expression* place, std::string_view action) {
  if (place->is_error()) return false;
  const Expression* root = root_of(place);
  Variable* variable = root->kind == ExpressionKind::Variable ? root->variable : nullptr;
  if (!place->is_place) {
    context.error(place->range, msg::not_stored(action));
    return false;
  }
  if (place->is_read_only && variable) {
    const bool is_uniform = variable->storage == Storage::BlockMember || variable->storage == Storage::External;
    context.error(place->range, msg::read_only_variable(
                                    action, context.text(variable->name),
                                    is_uniform ? "a uniform; declare it 'static' to make it a variable" : "const"));
    context.diagnostics.report(variable->location, msg::note_declared_here);
    return false;
  }
  if (place->is_read_only) {
    context.error(
        place->range,
        msg::read_only_part(action, context.text(root->operands.empty() ? root->type : root->operands[0]->type)));
    return false;
  }
  for (const Expression* part = place; part != root; part = part->operands[0]) {
    if (part->kind != ExpressionKind::Swizzle && part->kind != ExpressionKind::MatrixCells) continue;
    uint32_t seen = 0;
    for (const uint8_t lane : part->lanes.span()) {
      if (std::exchange(seen, seen | 1U << lane) >> lane & 1) {
        context.error(part->range, msg::repeated_swizzle(action));
        return false;
      }
    }
  }
  if (variable) context.note_write(*variable);
  return true;
}

}  // namespace hlslc::frontend
