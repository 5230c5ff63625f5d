struct Outer {
  typedef Outer Inner;
  namespace Inner { float x; }
};
namespace space {
using ::space;
namespace space { static Outer y; }
}
float4 main() : SV_Target { return 0; }
// ---- expected ----
// namespace_named_like_its_surroundings.hlsl:3:13: error: a namespace cannot be declared here
//     3 |   namespace Inner { float x; }
//       |             ^~~~~
