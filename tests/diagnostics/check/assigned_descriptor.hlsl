Texture2D first, second;
void choose([[vk::ext_reference]] Texture2D chosen) { chosen = second; }
float4 main() : SV_Target {
  choose(first);
  return first.Load(0);
}
// ---- expected ----
// assigned_descriptor.hlsl:1:11: error: resource 'first' is bound by the application and cannot be assigned to
//     1 | Texture2D first, second;
//       |           ^~~~~
// assigned_descriptor.hlsl:2:62: note: it is used here
//     2 | void choose([[vk::ext_reference]] Texture2D chosen) { chosen = second; }
//       |                                                              ^
