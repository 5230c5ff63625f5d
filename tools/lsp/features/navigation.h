#pragma once

#include "tools/lsp/workspace/workspace.h"

namespace hlslc::lsp {

enum class Target : uint8_t { Definition, Declaration };

// Where the name at the offset is declared, or the file that an `#include` there names.
std::vector<Span> find_declarations(Workspace& workspace, const TextPtr& text, uint32_t offset, Target target);

struct Highlight {
  Span span;
  bool is_written;  // declared or assigned to
};

// Each place in this file that names what the name at the offset does.
std::vector<Highlight> find_highlights(Workspace& workspace, const TextPtr& text, uint32_t offset);

// The file that the `#include` at the offset brings in, or null.
TextPtr included_file_at(Workspace& workspace, const TextPtr& text, uint32_t offset);
// If the word is a parameter of a `#define`, each place where it stands. The first declares it.
std::vector<Span> uses_of_macro_parameter(const TextPtr& text, size_t word);

}  // namespace hlslc::lsp
