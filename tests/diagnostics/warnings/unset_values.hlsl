// flags: -T vs_6_0
struct Varyings { float4 position : SV_Position; float2 uv : UV; };
void shade(out float diffuse, out float specular) { diffuse = 1; }
void hit(bool misses, out float distance) { if (!misses) distance = 1; }
void add(out float sum) { sum += 1; }
float faulty(float2 bump, int count) {
  float level = level + 1;
  float3 normal; normal.xy = bump; normal = normalize(normal);
  float sum; for (int i = 0; i < count; ++i) if (i > 1) sum += i;
  float product; for (int j = 0; j < count; ++j) product = product * 2;
  return level + normal.x + sum + product;
}

// Each of these has its value wherever it matters.
void either(bool b, out float x) { if (b) x = 1; if (!b) x = 2; }
void cases(int n, out float x) { switch (n) { case 0: x = 1; break; default: x = 2; break; } }
void ignored([maybe_unused] out float x) {}
float pick(float a, float b) { return a; }
float sound(int count) {
  float previous, unread, found, sine, cosine;
  float4 partial;
  float total = 0;
  for (int i = 0; i < count; ++i) {
    if (i > 0) total += previous;
    previous = i;
  }
  while (true) {
    if (total > 1) { found = total; break; }
    total += 1;
  }
  sincos(total, sine, cosine);
  partial.xy = 1;
  partial *= 2;
  return pick(found, unread) + sine + partial.x;
}

Varyings main(float4 position : POSITION) {
  Varyings result;
  result.position = position * faulty(position.xy, 3) * sound(2);
  return result;
}
// ---- expected ----
// unset_values.hlsl:3:66: warning: the 'out' parameter 'specular' has no value when the function returns here [-Wparameter-usage]
//     3 | void shade(out float diffuse, out float specular) { diffuse = 1; }
//       |                                                                  ^
// unset_values.hlsl:4:72: warning: the 'out' parameter 'distance' may have no value when the function returns here [-Wparameter-usage]
//     4 | void hit(bool misses, out float distance) { if (!misses) distance = 1; }
//       |                                                                        ^
// unset_values.hlsl:5:27: warning: the 'out' parameter 'sum' is read before it is written; should it be 'inout'? [-Wparameter-usage]
//     5 | void add(out float sum) { sum += 1; }
//       |                           ^~~
// unset_values.hlsl:7:17: warning: 'level' is read in its own initialiser [-Wuninitialized]
//     7 |   float level = level + 1;
//       |                 ^~~~~
// unset_values.hlsl:8:55: warning: 'normal.z' is read here before it has a value [-Wuninitialized]
//     8 |   float3 normal; normal.xy = bump; normal = normalize(normal);
//       |                                                       ^~~~~~
// unset_values.hlsl:9:57: warning: 'sum' is read here before it has a value [-Wuninitialized]
//     9 |   float sum; for (int i = 0; i < count; ++i) if (i > 1) sum += i;
//       |                                                         ^~~
// unset_values.hlsl:10:60: warning: 'product' is read here before it has a value [-Wuninitialized]
//    10 |   float product; for (int j = 0; j < count; ++j) product = product * 2;
//       |                                                            ^~~~~~~
// unset_values.hlsl:40:10: warning: the shader outputs 'result.uv' without giving it a value [-Wuninitialized]
//    40 |   return result;
//       |          ^~~~~~
// compiles
