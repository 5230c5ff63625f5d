// A `using namespace` after a function does not make a name in it a type.
namespace shapes { struct scale { float factor; }; }
namespace user {
static float scale = 2;
namespace inner {
float f(float x) { return (scale) - x; }
using namespace shapes;
}
}
float main(float x : X) : SV_Target { return user::inner::f(x); }
// ---- expected ----
// compiles
