// flags: -T lib_6_3
[[nodiscard]] int counted() { return 1; }
[[nodiscard("it may have failed")]] bool tried() { return true; }
struct [[nodiscard]] Status { int code; };
Status status() { return (Status)0; }

void add(groupshared int total) { ++total; }
void add_both_ways(inout groupshared int total) {}
export void add_elsewhere(groupshared int total) {}

export float use(int local) {
  counted();
  (void)counted();
  local ? tried() : false;
  status(), local = counted();
  add(local);
  return 1.0f32 + 1.0f16 + 1.0f8;
}
// ---- expected ----
// hlsl_202x.hlsl:8:20: error: a groupshared parameter is a reference, so it cannot be 'in' or 'out'
//     8 | void add_both_ways(inout groupshared int total) {}
//       |                    ^~~~~~~~~~~~~~~~~~~~~
// hlsl_202x.hlsl:9:27: error: an exported function cannot have a groupshared parameter
//     9 | export void add_elsewhere(groupshared int total) {}
//       |                           ^~~~~~~~~~~
// hlsl_202x.hlsl:12:3: warning: the result of 'counted' is [[nodiscard]], but is not used [-Wunused-result]
//    12 |   counted();
//       |   ^~~~~~~
// hlsl_202x.hlsl:14:11: warning: the result of 'tried' is [[nodiscard]], but is not used: it may have failed [-Wunused-result]
//    14 |   local ? tried() : false;
//       |           ^~~~~
// hlsl_202x.hlsl:15:3: warning: the result of 'status' is [[nodiscard]], but is not used [-Wunused-result]
//    15 |   status(), local = counted();
//       |   ^~~~~~
// hlsl_202x.hlsl:16:3: error: function 'add' cannot take the arguments (int)
//    16 |   add(local);
//       |   ^~~
// hlsl_202x.hlsl:7:6: note: this one does not fit: argument 1 must be in groupshared memory
//     7 | void add(groupshared int total) { ++total; }
//       |      ^~~
// hlsl_202x.hlsl:17:10: warning: the suffix 'f32' belongs to HLSL 202x [-Whlsl-202x-extensions]
//    17 |   return 1.0f32 + 1.0f16 + 1.0f8;
//       |          ^~~~~~
// hlsl_202x.hlsl:17:19: error: '1.0f16' needs -enable-16bit-types
//    17 |   return 1.0f32 + 1.0f16 + 1.0f8;
//       |                   ^~~~~~
// hlsl_202x.hlsl:17:28: error: '1.0f8' is not a number
//    17 |   return 1.0f32 + 1.0f16 + 1.0f8;
//       |                            ^~~~~
