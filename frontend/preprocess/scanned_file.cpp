#include "frontend/preprocess/scanned_file.h"

#include <memory>

#include "frontend/preprocess/scanner.h"

namespace hlslc::frontend {
namespace {

// Larger files are usually generated data. Their tokens would take several times their size for as long as they are
// cached.
constexpr size_t kLargestSharedText = size_t{8} << 20;

std::unique_ptr<ScannedFile> scan_whole(std::string_view text) {
  auto scan = std::make_unique<ScannedFile>();
  std::vector<Token>& tokens = scan->tokens;
  Scanner scanner(text);
  const auto add = [&](const RawToken& raw) {
    tokens.push_back(make_token(raw, {}, scan->words));
    return raw.kind != TokenKind::EndOfFile;
  };
  for (size_t last_line_end = 0;;) {
    const RawToken raw = scanner.next();
    const bool is_directive = raw.kind == TokenKind::Hash && raw.starts_line;
    if (last_line_end && (is_directive || raw.kind == TokenKind::EndOfFile)) {
      tokens[last_line_end].spelling.index = static_cast<uint32_t>(tokens.size());
    }
    if (!add(raw)) break;
    if (!is_directive) continue;
    while (add(scanner.next_on_line())) continue;
    last_line_end = tokens.size() - 1;
  }
  tokens.back().spelling.index = static_cast<uint32_t>(tokens.size() - 1);
  if (scanner.has_unclosed_comment()) tokens.clear();
  tokens.shrink_to_fit();
  return scan;
}

}  // namespace

const ScannedFile* share_scan(const SourceFile& file) {
  const SharedScan* shared = file.scan.load(std::memory_order_acquire);
  if (!shared && file.text.size() <= kLargestSharedText && ++file.reader_count == 2) {
    shared = scan_whole(file.text).release();
    file.scan.store(shared, std::memory_order_release);
  }
  const auto* scan = static_cast<const ScannedFile*>(shared);
  return scan && !scan->tokens.empty() ? scan : nullptr;
}

}  // namespace hlslc::frontend
