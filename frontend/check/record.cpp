#include "frontend/check/record.h"

#include <algorithm>

#include "frontend/check/annotation.h"
#include "frontend/check/conversion.h"
#include "frontend/check/declaration.h"
#include "frontend/check/expression.h"
#include "frontend/check/template.h"
#include "frontend/check/type_name.h"
#include "support/messages/check.h"

namespace hlslc::frontend {
namespace {

Record* make_record(Context& context, syntax::Word name, TypeKind kind, ScalarKind scalar) {
  ++context.outside_change_count;
  auto* record = context.make_entity<Record>(name);
  record->type = context.arena.make<Type>(Type{.kind = kind, .scalar = scalar, .record = record});
  record->members = context.scopes.make(Scope::Kind::Struct, context.at.scope);
  record->members->record = record;
  record->is_dependent = context.at.instantiation && context.at.scope->record;
  return record;
}

void add_base(Context& context, Record& record, const syntax::TypeSpecifier& written) {
  context.at.has_seen_dependent = false;
  const Type* base = resolve_type(context, written).type;
  const bool is_dependent = context.at.has_seen_dependent && context.at.instantiation;
  if (base->is_error() || !require_complete(context, base, written.range)) return;
  if (!base->is(TypeKind::Struct)) {
    context.error(written.range, msg::base_not_struct(context.text(base)));
    return;
  }
  if (!base->record->is_interface) {
    if (record.base) context.error(written.range, msg::several_bases);
    record.base = base;
    context.scopes.borrow(record.members, base->record->members,
                          is_dependent ? Scope::Link::Kind::DependentBase : Scope::Link::Kind::Base);
  }
}

const Type* define_struct(Context& context, const syntax::Struct& definition) {
  const syntax::Name* name = definition.name;
  Record* record = nullptr;
  if (name && name->qualifier) {
    record = resolve_type(context, {.range = name->word.location, .name = name})->record;
    if (!record) return context.types.error();
  } else {
    record = name ? declare_struct(context, name->word) : make_struct(context, {{}, definition.location});
  }
  return define_declared_struct(context, *record, definition);
}

ScalarKind underlying_scalar(Context& context, const syntax::Enum& definition) {
  if (!definition.underlying) return ScalarKind::Int;
  const Type* type = resolve_type(context, *definition.underlying).type;
  if (type->is(TypeKind::Scalar) && !is_float(type->scalar)) return type->scalar;
  if (!type->is_error()) context.error(definition.underlying->range, msg::bad_enum_base(context.text(type)));
  return ScalarKind::Int;
}

const Type* define_enum(Context& context, const syntax::Enum& definition) {
  if (!context.rules.has_enums) context.error(definition.location, msg::enums_need_2017);
  const syntax::Word name = definition.name ? definition.name->word : syntax::Word{{}, definition.location};
  const ScalarKind scalar = underlying_scalar(context, definition);
  Record* record = make_record(context, name, TypeKind::Enum, scalar);
  record->state = Record::State::Complete;
  if (name.symbol) declare_unique(context, record, Wanted::Types);

  Scope* outside = context.at.scope;
  const Override scope(context.at.scope, record->members);
  record->has_unsigned_bit_fields = !definition.underlying && !definition.is_scoped;
  int64_t next = 0;
  SmallVector<Variable*> enumerators;
  for (const syntax::Declarator& written : definition.enumerators) {
    if (written.initialiser) {
      next = require_integer(context, check_expression(context, *written.initialiser), "an enumerator's value")
                 .value_or(next);
    }
    if (next < 0) record->has_unsigned_bit_fields = false;
    auto* enumerator = context.make_entity<Variable>(written.name->word);
    enumerator->type = {record->type, {.is_const = true}};
    enumerator->is_dependent = context.at.has_seen_dependent;
    enumerator->storage = Storage::Constant;
    enumerators.push_back(enumerator);
    enumerator->constant = context.constants.scalar(ir_scalar(scalar), static_cast<uint64_t>(next));
    next = static_cast<int64_t>(static_cast<uint64_t>(next) + 1);
    declare_unique(context, enumerator, Wanted::Values);
    if (definition.is_scoped) continue;
    const Override outer_scope(context.at.scope, outside);
    declare_unique(context, enumerator, Wanted::Values);
  }
  record->enumerators = context.arena.copy(enumerators);
  // Set last, since inside its braces even a scoped enum's enumerators convert to integers.
  record->is_scoped_enum = definition.is_scoped;
  return record->type;
}

void check_size(Context& context, const Record& record, uint32_t member_count) {
  Diagnostics& diagnostics = context.diagnostics;
  if (record.depth > kMaxTypeDepth) diagnostics.fatal(record.location, msg::aggregate_too_deep(kMaxTypeDepth));
  if (member_count > kMaxMembers) diagnostics.fatal(record.location, msg::too_many_fields(kMaxMembers));
  if (record.nested_field_count > kMaxNestedFields) {
    diagnostics.fatal(record.location, msg::too_many_nested_fields(kMaxNestedFields));
  }
  if (record.extent > kMaxTypeLeaves) diagnostics.fatal(record.location, msg::struct_too_large(kMaxTypeLeaves));
}

}  // namespace

Record* make_struct(Context& context, syntax::Word name) {
  return make_record(context, name, TypeKind::Struct, ScalarKind::Bool);
}

Record* declare_struct(Context& context, syntax::Word name) {
  Found earlier;
  context.scopes.find_declared_in(context.at.scope, name.symbol, Wanted::Types, earlier);
  if (Record* known = earlier.empty() ? nullptr : earlier[0]->as<Record>();
      known && known->type->is(TypeKind::Struct)) {
    context.mention(name, Mentions::Role::Declaration, known);
    return known;
  }
  Record* record = make_struct(context, name);
  record->instantiation = context.at.instantiation;
  declare_unique(context, record, Wanted::Types);
  return record;
}

const Type* define_type(Context& context, const syntax::Declaration& definition) {
  const Nested nested(context, definition.location);
  if (definition.kind == syntax::DeclarationKind::Enum) return define_enum(context, definition.as<syntax::Enum>());
  return define_struct(context, definition.as<syntax::Struct>());
}

const Type* define_declared_struct(Context& context, Record& record, const syntax::Struct& definition) {
  if (record.state != Record::State::Declared || record.postponed) {
    context.error(definition.location, msg::redefinition(context.text(record.name)));
    context.diagnostics.report(record.location, msg::note_earlier_definition);
    return context.types.error();
  }
  record.location = definition.location;
  record.instantiation = context.at.instantiation;
  if (context.at.instantiation && context.at.scope->record && record.name) {
    record.postponed = context.arena.make<Postponed>(freeze_position(context), nullptr, &definition);
    return record.type;
  }
  Scope* home = record.members->parent;
  const bool has_bindings = context.at.scope->kind == Scope::Kind::Bindings;
  const Override scope(context.at.scope, has_bindings ? scope_inside(context, home) : home);
  define_struct(context, record, definition);
  return record.type;
}

void define_struct(Context& context, Record& record, const syntax::Struct& definition) {
  record.state = Record::State::BeingDefined;
  record.is_interface = definition.is_interface;
  record.members->parent = context.at.scope;
  record.annotations = check_annotations(context, {definition.attributes}, nullptr, Subject::Type);
  for (const syntax::TemplateArgument& base : definition.bases) add_base(context, record, *base.type);

  const Override scope(context.at.scope, record.members);
  const Override function(context.at.function, nullptr);
  const Override block(context.open_block, nullptr);
  Declared fields;
  for (const syntax::Declaration& member : definition.members) check_declaration(context, member, &fields);
  finish_struct(context, record, fields);
}

void finish_struct(Context& context, Record& record, std::span<Variable* const> fields) {
  const auto include = [&](const Type* part) {
    record.leaf_count += leaf_count(part);
    record.extent += extent_of(part);
    record.has_resources = record.has_resources || contains_resource(part);
    record.is_plain_data = record.is_plain_data && is_plain_data(part);
    const Record* inner = part->without_arrays()->record;
    record.depth = std::max(record.depth, depth_of(part));
    record.nested_field_count += 1 + (inner ? inner->nested_field_count : 0);
    record.has_precise_fields = record.has_precise_fields || (inner && inner->has_precise_fields);
    record.has_volatile_fields = record.has_volatile_fields || (inner && inner->has_volatile_fields);
  };
  if (record.base) include(record.base);
  uint32_t next_index = record.base ? 1 : 0;
  const Variable* previous = nullptr;
  SmallVector<Variable*, 16> stored_fields;
  for (Variable* field : fields) {
    if (field->ends_word) {
      previous = nullptr;
      continue;
    }
    stored_fields.push_back(field);
    include(field->type.type);
    field->holder = &record;
    record.has_precise_fields = record.has_precise_fields || field->modifiers.has(syntax::Modifier::Precise);
    record.has_volatile_fields = record.has_volatile_fields || field->modifiers.has(syntax::Modifier::Volatile);
    // Bit-fields share a word while they have one type and fit.
    const uint32_t used = previous && previous->bit_width ? previous->bit_offset + previous->bit_width : 0;
    const ir::Scalar word = ir_scalar(field->type->scalar);
    const bool shares_word = used && field->bit_width && ir_scalar(previous->type->scalar) == word &&
                             used + field->bit_width <= ir::bit_width(word);
    field->bit_offset = static_cast<uint8_t>(shares_word ? used : 0);
    field->index = shares_word ? previous->index : next_index++;
    previous = field;
  }
  record.fields = context.arena.copy(stored_fields);
  record.state = Record::State::Complete;
  check_size(context, record, next_index);
}

bool is_complete(Context& context, const Type* type, SourceLocation wanted_at) {
  type = type->without_arrays();
  if (type->is(TypeKind::Object) && type->element.type && !type->is(ObjectKind::BufferPointer)) {
    return is_complete(context, type->element.type, wanted_at);
  }
  if (!type->is(TypeKind::Struct)) return !type->is(TypeKind::Function);
  Record& record = *type->record;
  if (record.state == Record::State::Declared && (record.origin || record.instantiation))
    define_instance(context, record, wanted_at);
  return record.state == Record::State::Complete;
}

bool require_complete(Context& context, const Type* type, SourceRange range) {
  if (!is_complete(context, type, range.first)) {
    const auto& row =
        type->without_arrays()->is(TypeKind::Function) ? msg::function_type_as_object : msg::incomplete_type;
    context.error(range, row(context.text(type)));
    return false;
  }
  // The size of an array of instances is known only once they are defined.
  if (!type->is_aggregate() || extent_of(type) <= kMaxTypeLeaves || type->without_arrays()->is_resource()) return true;
  context.error(range, msg::type_too_large(context.text(type), kMaxTypeLeaves));
  return false;
}

}  // namespace hlslc::frontend
