#pragma once

#include <vector>

#include "ir/builder.h"

namespace hlslc::ir {

// The swizzles that are `out` or `inout` arguments of the calls being inlined. A swizzle has no pointer, so the callee
// gets a variable, called its view. For private memory the view is copied in and out once. For shared memory it is
// loaded before each use and stored back after it.
class SwizzleViews {
 public:
  explicit SwizzleViews(Builder& out) : out_(out) {}

  bool empty() const { return views_.empty(); }
  void clear() { views_.clear(); }

  // `lanes` is a constant vector.
  Value open(Type type, Value vector, Value lanes);
  void close(Value view);

  bool is_shared(Value pointer) const;
  Value lane(Value view, Value index);
  void fetch(Value view);
  void put_back(Value view);

 private:
  struct View {
    Value variable;
    Value vector;  // a pointer
    Value lanes;
    bool is_shared;
  };

  const View& find(Value view) const;
  uint32_t count(Value view) const { return out_.info_of(find(view).lanes).count; }

  Builder& out_;
  std::vector<View> views_;
};

}  // namespace hlslc::ir
