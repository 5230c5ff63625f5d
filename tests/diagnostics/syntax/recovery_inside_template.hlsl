// An error leaves the scopes around it open: T is still a type after it, and no longer one after the template.
template <typename T> cbuffer Wrapped {
  float missing_name[ ;
  static const float size = (T)1;
}
static const float T = 2, twice = (T) + T;
float4 main() : SV_Target { return twice; }
// ---- expected ----
// recovery_inside_template.hlsl:2:31: error: only a named struct, function, alias or variable can be a template
//     2 | template <typename T> cbuffer Wrapped {
//       |                               ^~~~~~~
// recovery_inside_template.hlsl:3:23: error: expected ']', found ';'
//     3 |   float missing_name[ ;
//       |                       ^
