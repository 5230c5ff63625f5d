struct Tint { float3 colour; };
template <typename T>
float weight(float scale = T::kWeight) { return scale; }
float main() : SV_Target { return weight<Tint>(1) + weight<Tint>(); }
// ---- expected ----
// template_default_argument.hlsl:3:31: error: 'T' has no member named 'kWeight'
//     3 | float weight(float scale = T::kWeight) { return scale; }
//       |                               ^~~~~~~
// template_default_argument.hlsl:4:53: note: in 'weight<Tint>', needed here
//     4 | float main() : SV_Target { return weight<Tint>(1) + weight<Tint>(); }
//       |                                                     ^~~~~~
