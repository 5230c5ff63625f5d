#include "support/json_writer.h"

#include <array>
#include <utility>

#include "support/json.h"

namespace hlslc {

void JsonWriter::grow(size_t count) {
  constexpr size_t kStep = 4096;  // so that what is cleared here is still in the cache when it is written
  text_.resize(size_ + count + kStep);
}

void JsonWriter::open(char bracket) {
  append({&bracket, 1});
  indentation_ += 2;
  is_first_ = true;
}

void JsonWriter::close(char bracket) {
  indentation_ -= 2;
  if (!std::exchange(is_first_, false)) start_line();
  append({&bracket, 1});
}

void JsonWriter::start_line() {
  constexpr size_t kUsualMost = 16;
  char* const first = room_for(1 + std::max(indentation_, kUsualMost));
  *first = '\n';
  std::fill_n(first + 1, kUsualMost, ' ');
  if (indentation_ > kUsualMost) std::fill_n(first + 1, indentation_, ' ');
  size_ += 1 + indentation_;
}

void JsonWriter::item() {
  if (!std::exchange(is_first_, false)) append(",");
  start_line();
}

void JsonWriter::value(std::string_view text) {
  static constexpr auto kIsPlain = [] {
    std::array<bool, 256> plain{};
    for (char c = ' '; c <= '~'; ++c) plain[static_cast<uint8_t>(c)] = c != '"' && c != '\\';
    return plain;
  }();
  char* next = room_for(text.size() + 2);
  bool is_plain = true;
  *next++ = '"';
  for (const char c : text) is_plain &= kIsPlain[static_cast<uint8_t>(*next++ = c)];
  *next = '"';
  if (is_plain) {
    size_ += text.size() + 2;
  } else {
    append(json_text(text));
    --size_;  // its line end
  }
}

void JsonWriter::value(double number) { append(Json(number).dump()); }

std::string JsonWriter::finish() {
  append("\n");
  text_.resize(size_);
  return std::move(text_);
}

}  // namespace hlslc
