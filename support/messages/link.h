#pragma once

#include "support/messages/row.h"

namespace hlslc::msg {
#define MESSAGE HLSLC_DEFINE_MESSAGE
#include "support/messages/link.def"
#undef MESSAGE
}  // namespace hlslc::msg
