#include "support/json_writer.h"

#include <algorithm>

#include "support/json.h"

namespace hlslc {

void JsonWriter::open(char bracket) {
  text_ += bracket;
  separator_ += "  ";
  is_first_ = true;
}

void JsonWriter::close(char bracket) {
  separator_.resize(separator_.size() - 2);
  if (!std::exchange(is_first_, false)) text_.append(separator_, 1);
  text_ += bracket;
}

void JsonWriter::item() { text_ += std::string_view(separator_).substr(std::exchange(is_first_, false) ? 1 : 0); }

void JsonWriter::key(std::string_view name) {
  item();
  text_ += '"';
  text_ += name;
  text_ += "\": ";
}

void JsonWriter::value(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) {
    text_ += '"';
    text_ += text;
    text_ += '"';
  } else {
    text_ += json_text(text);
    text_.pop_back();
  }
}

void JsonWriter::value(double number) { text_ += Json(number).dump(); }

}  // namespace hlslc
