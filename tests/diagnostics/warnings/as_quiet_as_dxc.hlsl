// DXC compiles all of this under -WX, and none of it is a mistake.
// flags: -T ps_6_0 -WX -Wno-conversion -Wno-parentheses -Wno-unused
#define FOG 0
static const int kLights = 0;
globallycoherent RWBuffer<float> progress;
void guarded(out float x, bool k) { if (FOG && k) return; while (FOG) { return; } x = FOG ? x : 1; }
void silenced(out float x) { (void)x; x = 1; }
float decided(int x) { if (!FOG || x) return 1; }
void publish(RWBuffer<float> target) { target[0] = 1; }
float4 main(float d : D, nointerpolation uint2 w : W) : SV_Target {
  float fog, t;
  if (FOG) fog = d;
  if (FOG && d > 1) d *= fog;
  for (int k = 0; k < kLights; k++) d += k / kLights;
  for (int j = 0; j < 4; j++) { float previous = t; t = d * j; if (j > 0) d += previous; }
  int truncated = 0.5;
  w.x = w.x & 1 | w.y;
  d == 1;
  publish((RWBuffer<float>)progress);
  float4 colour;
  if (d < 0) { clip(-1); return colour; }
  return d + decided(1);
}
// ---- expected ----
// compiles
