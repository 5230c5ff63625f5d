// flags: -T ps_6_0 -D QUOTE
// flags: -T ps_6_0 -D MODIFIER
// flags: -T ps_6_0 -D COLON
#if QUOTE
static const uint letter = "open;
#elif MODIFIER
struct Light { float reach() static { return 1; } };
#elif COLON
namespace sizes {}
using sizes : of;
#endif
// ---- expected ----
// with -T ps_6_0 -D QUOTE
// stray_tokens.hlsl:5:28: error: this literal has no closing quote
//     5 | static const uint letter = "open;
//       |                            ^~~~~~
// hlslc: error: the entry point 'main' is not defined
// with -T ps_6_0 -D MODIFIER
// stray_tokens.hlsl:7:30: error: expected ';' or a function body, found 'static'
//     7 | struct Light { float reach() static { return 1; } };
//       |                              ^~~~~~
// hlslc: error: the entry point 'main' is not defined
// with -T ps_6_0 -D COLON
// stray_tokens.hlsl:10:13: error: unexpected ':'
//    10 | using sizes : of;
//       |             ^
// hlslc: error: the entry point 'main' is not defined
