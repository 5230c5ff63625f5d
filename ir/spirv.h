#pragma once

// SPIRV-Headers' names for opcodes and operands, which the op table and the intrinsics use.
#include <spirv/unified1/GLSL.std.450.h>

#include <spirv/unified1/spirv.hpp>
