float4 main() : SV_Target {
  if (true) {
  return 0;
}
