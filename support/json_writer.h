#pragma once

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
  void key(std::string_view name);
  // In an array, this does.
  void item();

  void value(std::string_view text);
  void value(double number);
  template <typename Integer>
  requires std::is_integral_v<Integer>
  void value(Integer number) {
    if constexpr (std::is_same_v<Integer, bool>) {
      text_ += number ? "true" : "false";
    } else {
      text_ += std::to_string(number);
    }
  }

  std::string finish() { return std::move(text_ += '\n'); }

 private:
  void open(char bracket);
  void close(char bracket);

  std::string text_;
  std::string separator_ = ",\n";  // with the indentation
  bool is_first_ = true;
};

}  // namespace hlslc
