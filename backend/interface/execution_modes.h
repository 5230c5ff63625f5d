#pragma once

#include "backend/interface/interface.h"

namespace hlslc::backend {

// An entry point's execution model and modes, from its attributes, its parameters and the options.
// Reports attributes that are missing or wrong.
EntryInterface describe_entry_point(ir::Module& module, Features& features, const ir::EntryPoint& entry_point);

// Adds a mode with literal operands, unless the entry point has that mode already.
void add_mode(ir::Module& module, EntryInterface& entry, uint32_t mode, std::initializer_list<uint32_t> operands = {});

// The name that a pipeline selects the entry point by.
std::string_view exported_name(const ir::Module& module, const ir::EntryPoint& entry_point);
std::string_view describe_stage(Stage stage);

}  // namespace hlslc::backend
