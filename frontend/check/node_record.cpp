#include <algorithm>

#include "frontend/check/node.h"
#include "frontend/check/record.h"
#include "frontend/intrinsics/intrinsic.h"
#include "support/messages/check.h"
#include "support/text.h"

namespace hlslc::frontend {
namespace {

using GridFields = SmallVector<const Variable*, 2>;

void find_grid_fields(const Context& context, const Record& record, GridFields& found) {
  if (record.base) find_grid_fields(context, *record.base->record, found);
  for (const Variable* field : record.fields) {
    if (same_but_for_case(context.text(field->annotations->semantic), ir::kDispatchGrid)) {
      found.push_back(field);
    } else if (field->type->is(TypeKind::Struct)) {
      find_grid_fields(context, *field->type->record, found);
    }
  }
}

bool can_be_grid(const Variable& field) {
  const Type* type = field.type.type;
  const Type* lane = type->is(TypeKind::Array) ? type->element.type : type;
  const bool has_shape = lane->is(TypeKind::Scalar) || type->is(TypeKind::Vector);
  return has_shape && (lane->scalar == ScalarKind::Uint || lane->scalar == ScalarKind::Uint16) &&
         leaf_count(type) <= 3 && !field.bit_width;
}

bool holds_several_records(const Type* object) {
  using enum ObjectKind;
  return objects(object->object) & objects(GroupInput, RWGroupInput, GroupRecords, ThreadRecords);
}

const Expression* record_at(Context& context, const Expression* object, const Expression* index, SourceRange range) {
  index = convert(context, index, context.types.scalar(ScalarKind::Uint));
  if (index->is_error()) return index;
  Expression* record = context.make(ExpressionKind::BufferElement, object->type->element.type, range, {object, index});
  record->is_constant = false;
  record->is_place = true;
  record->is_read_only = object->is_read_only || !info_of(object->type->object).resource.writable;
  return record;
}

}  // namespace

bool check_node_record(Context& context, const Type* record, SourceLocation location) {
  if (!require_complete(context, record, location)) return false;
  if (!record->is(TypeKind::Struct) || !has_bytes(record) || holds(record, &Type::is_long_vector) ||
      !leaf_count(record)) {
    context.error(location, msg::node_record_type(context.text(record)));
    return false;
  }
  GridFields grids;
  find_grid_fields(context, *record->record, grids);
  if (grids.size() > 1) {
    context.error(grids[1]->location, msg::second_dispatch_grid);
  } else if (!grids.empty() && !can_be_grid(*grids[0])) {
    context.error(grids[0]->location, msg::dispatch_grid_type(context.text(grids[0]->type.type)));
  }
  return true;
}

bool has_dispatch_grid(const Context& context, const Type* record) {
  GridFields grids;
  find_grid_fields(context, *record->record, grids);
  return !grids.empty();
}

bool holds_records(const Type* object) {
  return object->is_of_node() && object->element.type &&
         info_of(object->object).resource.kind != ir::ResourceKind::NodeOutput;
}

const Expression* get_record(Context& context, const Call& call) {
  const bool has_several = holds_several_records(call.object->type);
  if (call.arguments.size() > (has_several ? 1 : 0)) {
    return context.error(call.location, msg::record_index_count(context.text(call.object->type),
                                                                has_several ? "at most an index" : "no index"));
  }
  const Expression* index =
      call.arguments.empty() ? context.make_integer(ScalarKind::Uint, call.range, 0) : call.arguments[0];
  return record_at(context, call.object, index, call.range);
}

const Expression* index_node_object(Context& context, const Expression* object, const Expression* index,
                                    SourceRange range) {
  if (holds_several_records(object->type)) return record_at(context, object, index, range);
  const Call call{range, range.first, "operator[]", object, {&index, 1}};
  const std::span<const Intrinsic> rows = find_intrinsic(object->type, call.name);
  return rows.empty() ? nullptr : call_intrinsic(context, call, rows);
}

}  // namespace hlslc::frontend
