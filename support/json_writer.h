#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>

namespace hlslc {

// Writes the text that `json_text` would, without building a document first. An engine's shader has thousands of
// members to reflect, and a document of them takes longer to build than the module does.
class JsonWriter {
 public:
  template <typename Contents>
  void object(Contents contents) {
    open('{');
    contents();
    close('}');
  }
  template <typename Contents>
  void array(Contents contents) {
    open('[');
    contents();
    close(']');
  }
  // In an object, one of these comes before each value. The name must need no escapes.
  void key(std::string_view name) {
    item();
    append_quoted(name);
    append(": ");
  }
  // In an array, this does.
  void item();

  void value(std::string_view text);
  void value(double number);
  template <typename Integer>
  requires std::is_integral_v<Integer>
  void value(Integer number) {
    if constexpr (std::is_same_v<Integer, bool>) {
      append(number ? "true" : "false");
    } else {
      constexpr size_t kMostDigits = 20;
      char* const first = room_for(kMostDigits);
      size_ += std::to_chars(first, first + kMostDigits, number).ptr - first;
    }
  }

  std::string finish();

 private:
  void open(char bracket);
  void close(char bracket);
  void start_line();

  // The pieces are short, and appending each to a string costs several times what copying it does.
  char* room_for(size_t count) {
    if (text_.size() - size_ < count) grow(count);
    return text_.data() + size_;
  }
  void grow(size_t count);
  void append(std::string_view text) {
    std::ranges::copy(text, room_for(text.size()));
    size_ += text.size();
  }
  void append_quoted(std::string_view text) {
    char* const first = room_for(text.size() + 2);
    *first = '"';
    *std::ranges::copy(text, first + 1).out = '"';
    size_ += text.size() + 2;
  }

  std::string text_;
  size_t size_ = 0;  // how much of it is written
  size_t indentation_ = 0;
  bool is_first_ = true;
};

}  // namespace hlslc
