#pragma once

#include "frontend/check/context.h"
#include "frontend/intrinsics/intrinsic.h"
#include "frontend/query/answers.h"

namespace hlslc::frontend {

// One line on what the intrinsic does. Empty if intrinsic_summaries.def lacks it.
std::string_view summary_of(const Intrinsic& row);
// `object` is the type that it is a method of, or null. `floatN` stands for a scalar, vector or matrix of floats.
CallSignature signature_of(const Context& context, const Intrinsic& row, const Type* object);

}  // namespace hlslc::frontend
