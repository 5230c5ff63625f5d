#include "tools/lsp/protocol/rpc.h"

#include "support/format.h"
#include "support/text.h"

namespace hlslc::lsp {
namespace {

// 1 for the escape of a high surrogate, 2 for that of a low one, and 0 for anything else.
int surrogate_escape(std::string_view text) {
  if (text.size() < 6 || !text.starts_with("\\u") || to_ascii_lower(text[2]) != 'd') return 0;
  const char digit = to_ascii_lower(text[3]);
  return digit >= 'c' && digit <= 'f' ? 2 : digit == '8' || digit == '9' || digit == 'a' || digit == 'b';
}

std::string with_valid_characters(std::string_view rest) {
  std::string mended;
  while (!rest.empty()) {
    const int half = surrogate_escape(rest);
    const bool is_pair = half == 1 && surrogate_escape(rest.substr(6)) == 2;
    const size_t length = is_pair ? 12 : half ? 6 : rest.starts_with("\\\\") ? 2 : utf8_length(rest);
    mended += length == 0 || (half && !is_pair) ? "\\ufffd" : rest.substr(0, length);
    rest.remove_prefix(std::max<size_t>(length, 1));
  }
  return mended;
}

}  // namespace

Value parse_message(std::string body) {
  Value message = Value::parse(body, nullptr, false);
  if (!message.is_discarded()) return message;
  body = with_valid_characters(body);
  return Value::parse(body, nullptr, false);
}

std::string print_message(const Value& message) {
  return message.dump(-1, ' ', false, Value::error_handler_t::replace);
}

const Value& member(const Value& value, std::initializer_list<const char*> keys) {
  static const Value kNull;
  const Value* inner = &value;
  for (const char* key : keys) {
    const auto found = inner->find(key);
    if (found == inner->end()) return kNull;
    inner = &*found;
  }
  return *inner;
}

const std::string& as_string(const Value& value, std::string_view what) {
  if (!value.is_string()) throw RpcError{ErrorCode::InvalidParams, format_text("expected a string as {}", what)};
  return value.get_ref<const std::string&>();
}

uint32_t as_count(const Value& value, std::string_view what) {
  if (!value.is_number()) throw RpcError{ErrorCode::InvalidParams, format_text("expected a number as {}", what)};
  return static_cast<uint32_t>(std::clamp<double>(value.get<double>(), 0, INT32_MAX));
}

std::span<const Value> elements(const Value& value) {
  return value.is_array() ? value.get_ref<const Value::array_t&>() : std::span<const Value>();
}

}  // namespace hlslc::lsp
