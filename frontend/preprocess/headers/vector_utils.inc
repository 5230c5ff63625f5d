R"hlsl(#pragma once
#include <enable_if>
#if __HLSL_VERSION >= 2021
namespace hlsl {
template <int Offset, int Count, typename Element, int Size>
typename enable_if<(Offset >= 0 && Count > 0 && Offset + Count <= Size), vector<Element, Count> >::type
slice(vector<Element, Size> whole) {
  vector<Element, Count> part;
  [unroll] for (int i = 0; i < Count; ++i) part[i] = whole[Offset + i];
  return part;
}
template <int Count, typename Element, int Size>
vector<Element, Count> slice(vector<Element, Size> whole) { return slice<0, Count>(whole); }
}
#endif
)hlsl"
