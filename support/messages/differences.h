#pragma once

#include "support/messages/row.h"

namespace hlslc::msg {
#define MESSAGE HLSLC_DEFINE_MESSAGE
#include "support/messages/differences.def"
#undef MESSAGE
}  // namespace hlslc::msg
