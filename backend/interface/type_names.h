#pragma once

#include <string>
#include <string_view>

#include "ir/module.h"

// Types as HLSL spells them.
namespace hlslc::backend {

std::string_view scalar_name(ir::Scalar scalar);
// A numeric type or a struct, without any arrays around it.
std::string element_name(const ir::Module& module, ir::Type type, ir::SourceShape shape);
// A resource type without its element, as in "RWStructuredBuffer".
std::string resource_type_name(ir::ResourceInfo info);

}  // namespace hlslc::backend
