// flags: -T lib_6_6 -fspv-target-env=vulkan1.2
struct [raypayload] Payload {
  float sent : write(caller) : read(closesthit, miss);
  float returned : write(closesthit, miss) : read(caller);
  float gathered : write(anyhit) : read(anyhit);
  float too_early : write(closesthit) : read(anyhit, caller);
  float too_late : write(caller, miss) : read(anyhit);
};
// ---- expected ----
// payload_flow.hlsl:6:9: error: this field is read by a stage before any stage can have written it
//     6 |   float too_early : write(closesthit) : read(anyhit, caller);
//       |         ^~~~~~~~~
// payload_flow.hlsl:7:9: error: this field is written by a stage after which none reads it
//     7 |   float too_late : write(caller, miss) : read(anyhit);
//       |         ^~~~~~~~
