#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

// JSON-RPC's values and errors.
namespace hlslc::lsp {

// Not the project's ordered kind, whose objects copy their members as they grow.
using Value = nlohmann::json;

enum class ErrorCode : int {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  RequestFailed = -32803,
};

struct RpcError {
  ErrorCode code;
  std::string message;
};

// A discarded value if it is not JSON. Broken characters become U+FFFD, since dropping an edit would leave the
// server's text wrong for good.
Value parse_message(std::string body);
std::string print_message(const Value& message);

// The member at the end of a path of keys, or null. It accepts values of any type.
const Value& member(const Value& value, std::initializer_list<const char*> keys);
// These throw InvalidParams if the value is of another type.
const std::string& as_string(const Value& value, std::string_view what);
// Numbers outside the range are moved into it.
uint32_t as_count(const Value& value, std::string_view what);
// No elements if it is not an array.
std::span<const Value> elements(const Value& value);

}  // namespace hlslc::lsp
