#include "frontend/sharing/fingerprint.h"

#include <algorithm>

namespace hlslc::frontend {
namespace {

// In source order.
std::vector<const syntax::Deferred*> idle_bodies(const Program& program) {
  std::vector<const syntax::Deferred*> bodies;
  for (const Function* function : program.functions) {
    const bool is_idle = !function->lowered && !function->affects_others && !function->has_auto_result &&
                         !function->instantiation && !function->origin;
    if (is_idle && function->definition) bodies.push_back(function->definition->body);
  }
  std::ranges::sort(bodies, {}, &syntax::Deferred::open_token);
  return bodies;
}

void add_tokens(std::span<const Token> tokens, const SymbolTable& symbols, std::string& bytes) {
  constexpr uint8_t kRowMajor = 0x80;
  size_t size = bytes.size();
  for (const Token& token : tokens) size += 2 + symbols.text(token.spelling).size();
  const size_t start = bytes.size();
  bytes.resize(size);
  char* next = bytes.data() + start;
  for (const Token& token : tokens) {
    *next++ = static_cast<char>(static_cast<uint8_t>(token.kind) | (token.packs_row_major ? kRowMajor : 0));
    next = std::ranges::copy(symbols.text(token.spelling), next).out + 1;  // a zero stays after each
  }
}

void add_source(const Preprocessed& preprocessed, const Program& program, const SymbolTable& symbols,
                std::string& bytes) {
  const std::span<const Token> tokens = preprocessed.tokens;
  auto pragma = preprocessed.pragmas.begin();
  size_t next = 0;
  const auto add_until = [&](size_t end) {
    for (; pragma != preprocessed.pragmas.end() && pragma->next_token < end; ++pragma) {
      const size_t start = std::exchange(next, std::max(next, pragma->next_token));
      add_tokens(tokens.subspan(start, next - start), symbols, bytes);
      bytes.append(1, '\0').append(pragma->text).push_back('\0');
    }
    add_tokens(tokens.subspan(next, end - next), symbols, bytes);
  };
  for (const syntax::Deferred* body : idle_bodies(program)) {
    if (body->open_token < next) continue;
    add_until(body->open_token);
    next = body->close_token;
  }
  add_until(tokens.size());
}

// Reflection gives the file and line of these.
void add_places(const ir::Module& module, std::string& bytes) {
  const auto is_entry_point = [&](ir::DeclarationId id) {
    return std::ranges::any_of(module.entry_points, [&](const ir::EntryPoint& entry) {
      return module.functions[entry.source_function].declaration == id ||
             (entry.patch_constant_function && module.functions[*entry.patch_constant_function].declaration == id);
    });
  };
  std::string_view file;
  for (uint32_t i = 1; i < module.declarations.size(); ++i) {
    using enum ir::DeclarationKind;
    const ir::Declaration& declaration = module.declarations[i];
    if (declaration.kind == Local || declaration.kind == Scope) continue;
    if (declaration.kind == Function && !is_entry_point({i})) continue;
    if ((declaration.kind == Parameter || declaration.kind == Result) && !is_entry_point(declaration.parent)) continue;
    const SourcePosition position = module.compilation.sources.position(declaration.location);
    if (std::exchange(file, position.file) != position.file) bytes.append(1, '\0').append(file).push_back('\0');
    bytes.append(std::to_string(position.line)).push_back(' ');
  }
}

}  // namespace

std::string take_fingerprint(const Preprocessed& preprocessed, const Program& program, const ir::Module& module) {
  std::string bytes;
  add_source(preprocessed, program, module.compilation.symbols, bytes);
  // A uniform that any function writes is copied, even if that function is never called.
  for (const Program::External& external : program.externals) {
    if (!external.block) continue;
    for (const Variable* member : external.block->members) bytes.push_back(member->is_written ? 'w' : 'r');
  }
  add_places(module, bytes);
  return bytes;
}

}  // namespace hlslc::frontend
