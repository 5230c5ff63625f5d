#pragma once

#include "driver/compiler.h"
#include "tools/dxc_library/object.h"

// The requests that hlslc serves itself.
namespace hlslc::dxc {

Reference<Result> compile_buffer(driver::Compiler& compiler, const Buffer& source,
                                 const std::vector<std::string>& arguments, IncludeHandler* handler,
                                 bool only_preprocess);

bool is_spirv(const Buffer& buffer);
// Null if the buffer is not a module.
Reference<Result> disassemble_buffer(const Buffer& module);

}  // namespace hlslc::dxc
