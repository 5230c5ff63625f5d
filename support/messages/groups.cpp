#include "support/messages/groups.h"

#include <algorithm>

namespace hlslc {
namespace {

struct Nesting {
  std::string_view group;
  std::string_view parent;
};

// As in DXC, where a flag for the parent also applies to the group.
constexpr Nesting kNestings[] = {
    {"literal-conversion", "conversion"},
    {"constant-conversion", "conversion"},
    {"logical-op-parentheses", "parentheses"},
    {"logical-not-parentheses", "parentheses"},
    {"bitwise-op-parentheses", "parentheses"},
    {"shift-op-parentheses", "parentheses"},
    {"parentheses-equality", "parentheses"},
    {"dangling-else", "parentheses"},
    {"unused-comparison", "unused-value"},
    {"unused-result", "unused-value"},
    {"unused-value", "unused"},
    {"unknown-attributes", "attributes"},
    {"ignored-attributes", "attributes"},
    {"unknown-pragmas", "pragmas"},
    {"ignored-pragmas", "pragmas"},
    {"unused", "most"},
    {"uninitialized", "most"},
    {"return-type", "most"},
    {"most", "all"},
    {"parentheses", "all"},
    {"switch", "all"},
    {"switch-bool", "all"},
};

}  // namespace

bool flag_covers(std::string_view flag, std::string_view group) {
  while (flag != group) {
    const auto* nesting = std::ranges::find(kNestings, group, &Nesting::group);
    if (nesting == std::end(kNestings)) return flag == "everything";
    group = nesting->parent;
  }
  return true;
}

}  // namespace hlslc
