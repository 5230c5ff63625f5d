// Errors that no argument could mend are reported in a template that nothing uses.
// flags: -T lib_6_6
template <typename T> struct Tagged { enum Tag tag; };
template <typename T> struct [raypayload] Payload { T value : read(nobody); };
// ---- expected ----
// unused_templates.hlsl:3:44: error: an enum must be defined before it is named
//     3 | template <typename T> struct Tagged { enum Tag tag; };
//       |                                            ^~~
// unused_templates.hlsl:4:68: error: a payload is accessed by 'caller', 'anyhit', 'closesthit' or 'miss'
//     4 | template <typename T> struct [raypayload] Payload { T value : read(nobody); };
//       |                                                                    ^~~~~~
