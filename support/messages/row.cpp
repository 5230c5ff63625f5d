#include "support/messages/row.h"

namespace hlslc {

MessageText fill_message(const MessageRow& row, fmt::format_args arguments) {
  return {&row, format_packed({row.pattern.data(), row.pattern.size()}, arguments)};
}

}  // namespace hlslc
