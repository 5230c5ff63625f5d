// Before an export touches a static, it runs every initialiser that reads or writes that static.
// flags: -T lib_6_3 -fspv-target-env=universal1.5
// has 3: %uint_1001
// has: OpConstant %uint 1002
uint frame;
static uint base = frame;
static uint derived = base + 1001;
export void reset() { base = 0; }
export uint get() { return derived; }

static uint slots = 0;
uint take_slots() { return slots += 1002; }
static uint last_slot = take_slots();
export uint slot_count() { return slots; }
