#pragma once

#include "tools/lsp/features/usage.h"

// No analysis sees every permutation or every use of a macro. These checks read the text, and refuse when in doubt.
namespace hlslc::lsp {

// As in "lights.hlsl:12".
std::string place_text(const Span& span);

// Refuses if a place may also be something that is no name: a swizzle, a semantic, a register, or part of a string.
void check_second_roles(Workspace& workspace, const Usage& usage);

// Refuses if the new name is already in a macro or in inactive text where it could meet the renamed one.
void check_unseen_clashes(Workspace& workspace, const Usage& usage, const std::string& new_name);

}  // namespace hlslc::lsp
