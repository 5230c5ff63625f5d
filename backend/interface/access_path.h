#pragma once

#include <algorithm>

#include "ir/module.h"
#include "support/small_vector.h"

namespace hlslc::backend {

// A pointer as the value it starts from and the indices that follow.
struct AccessPath {
  ir::Value root;
  SmallVector<ir::Value> indices;
};

inline AccessPath access_path(const ir::Body& body, ir::Value pointer) {
  AccessPath path{pointer};
  while (path.root.is_instruction() && body[path.root].op == ir::Op::Access) {
    path.indices.push_back(body.operand(body[path.root], 1));
    path.root = body.operand(body[path.root], 0);
  }
  std::reverse(path.indices.begin(), path.indices.end());
  return path;
}

}  // namespace hlslc::backend
