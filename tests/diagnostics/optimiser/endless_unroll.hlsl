float main(float x : X) : SV_Target {
  [unroll] for (int i = 0; i < 2000000000; ++i) x = sin(x);
  return x;
}
// ---- expected ----
// endless_unroll.hlsl:2:12: error: unrolling this loop passes the limit of 2000000 instructions in a function
//     2 |   [unroll] for (int i = 0; i < 2000000000; ++i) x = sin(x);
//       |            ^~~
