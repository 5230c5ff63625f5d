#include "ir/passes/swizzle_views.h"

#include <algorithm>
#include <utility>

#include "ir/memory_model.h"
#include "support/small_vector.h"

namespace hlslc::ir {

Value SwizzleViews::open(Type type, Value vector, Value lanes) {
  const bool is_of_shared = is_shared(vector) || ir::is_shared(memory_at(out_.module, out_.body, vector));
  const Value view = out_.variable(type);
  views_.push_back({view, vector, lanes, is_of_shared});
  if (!is_of_shared) fetch(view);
  return view;
}

void SwizzleViews::close(Value view) {
  if (!find(view).is_shared) put_back(view);
  std::erase_if(views_, [&](const View& open) { return open.variable == view; });
}

const SwizzleViews::View& SwizzleViews::find(Value view) const {
  return *std::ranges::find(views_, view, &View::variable);
}

bool SwizzleViews::is_shared(Value pointer) const {
  return std::ranges::any_of(views_, [&](const View& view) { return view.variable == pointer && view.is_shared; });
}

Value SwizzleViews::lane(Value view, Value index) {
  const View& found = find(view);
  const auto flags = std::exchange(out_.flags, {});
  const Value chosen = index.is_constant()
                           ? out_.extract(found.lanes, static_cast<uint32_t>(out_.module.constants[index].bits))
                           : out_.emit(Op::ExtractDynamic, kUint, {found.lanes, index});
  out_.flags = flags;
  return is_shared(found.vector) ? lane(found.vector, chosen) : out_.access(found.vector, chosen);
}

void SwizzleViews::fetch(Value view) {
  SmallVector<Value, 4> lanes;
  for (uint32_t i = 0; i < count(view); ++i) lanes.push_back(out_.load(lane(view, out_.module.constants.uint32(i))));
  out_.store(view, out_.construct(out_.info_of(view).element, lanes));
}

void SwizzleViews::put_back(Value view) {
  const Value value = out_.load(view);
  for (uint32_t i = 0; i < count(view); ++i)
    out_.store(lane(view, out_.module.constants.uint32(i)), out_.extract(value, i));
}

}  // namespace hlslc::ir
