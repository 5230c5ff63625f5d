#include "driver/effect/alpha_test.h"

#include "driver/effect/evaluate.h"
#include "driver/effect/field_value.h"

namespace hlslc::driver {

bool sets_alpha_test(const States& pass) {
  return find_state(pass, "AlphaTestEnable") || find_state(pass, "AlphaFunc") || find_state(pass, "AlphaRef");
}

PassAlphaTest read_alpha_test(const States& states) {
  using backend::AlphaTest;
  const Json function = choose(written_value(states, "AlphaTestEnable", 0),
                               written_value(states, "AlphaFunc", AlphaTest::kAlways), AlphaTest::kAlways);
  if (function.is_number() && (function < 1 || function >= AlphaTest::kAlways)) return {};
  PassAlphaTest result;
  const auto constant_or_specialised = [&](const Json& value, uint32_t id) -> std::optional<uint32_t> {
    if (value.is_number()) return value.get<uint32_t>();
    result.specialisation.push_back({{"id", id}, {"value", value}});
    return std::nullopt;
  };
  const Json reference = apply_operation("and", "uint", {written_value(states, "AlphaRef", 0), 0xFF});
  result.test = AlphaTest{constant_or_specialised(function, AlphaTest::kFunctionId),
                          constant_or_specialised(reference, AlphaTest::kReferenceId)};
  return result;
}

}  // namespace hlslc::driver
