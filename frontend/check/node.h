#pragma once

#include "frontend/check/call.h"

// Work graphs: the records that pass between nodes, and what a node's attributes and parameters must be.
namespace hlslc::frontend {

// node_record.cpp
// Reports a type that cannot be a record.
bool check_node_record(Context& context, const Type* record, SourceLocation location);
bool has_dispatch_grid(const Context& context, const Type* record);
bool holds_records(const Type* object);
// `records.Get()` or `records.Get(i)`, which is a place.
const Expression* get_record(Context& context, const Call& call);
// `records[i]` or `outputs[i]`. None if the object has no `[]`.
const Expression* index_node_object(Context& context, const Expression* object, const Expression* index,
                                    SourceRange range);

// node_entry.cpp
// The stage of a function that is marked [shader("node")].
Stage launch_of(Context& context, const Function& function);
// For an entry point of any stage, since no other may have a node's attributes.
void check_node_attributes(Context& context, const Function& function, Stage stage);

}  // namespace hlslc::frontend
