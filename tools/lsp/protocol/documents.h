#pragma once

#include <map>

#include "tools/lsp/protocol/rpc.h"
#include "tools/lsp/workspace/listing.h"
#include "tools/lsp/workspace/text.h"

namespace hlslc::lsp {

// A canonical path. A URI that names no file, such as that of an untitled buffer, gets one in a folder that is on no
// disk.
std::string path_of_uri(std::string_view uri);

// The documents that the client has open, as it spells and counts them: by URI, and in lines and UTF-16 units.
class Documents {
 public:
  struct Document {
    std::string uri;
    std::string text;  // with its own line ends
    std::optional<int64_t> version;
  };

  bool counts_bytes = false;  // the client has agreed to UTF-8 positions

  std::map<std::string, Document> open;  // by path

  void apply_change(Document& document, const Value& change) const;

  // That of the open document, or else of the file behind any links.
  std::string path_of(std::string_view uri, const Listing& listing) const;
  std::string uri_of(const std::string& path) const;
  // A position past the end of its line or of the text means that end.
  uint32_t offset_of(const Text& text, const Value& position) const;
  Span span_of(const TextPtr& text, const Value& range) const;
  // In the client's units.
  uint32_t width_of(std::string_view text) const;
  uint32_t column_of(const Text& text, uint32_t offset) const;
  Value position(const Text& text, uint32_t offset) const;
  Value range(const Span& span) const;
  Value location(const Span& span) const;

 private:
  size_t bytes_in(std::string_view line, uint32_t width) const;
  size_t raw_offset_of(std::string_view text, const Value& position) const;
};

}  // namespace hlslc::lsp
