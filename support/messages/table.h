#pragma once

#include <span>

#include "support/messages/row.h"

namespace hlslc {

// The rows of every area, for code that lists them.
std::span<const MessageRow> all_message_rows();

}  // namespace hlslc
