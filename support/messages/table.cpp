#include "support/messages/table.h"

namespace hlslc {

std::span<const MessageRow> all_message_rows() {
  static constexpr MessageRow kRows[] = {
#define MESSAGE(id, level, group, pattern) {#id, MessageLevel::level, group, pattern},
#include "support/messages/all.def"
#undef MESSAGE
  };
  return kRows;
}

}  // namespace hlslc
