// An exported function initialises the statics that it uses, once, and no others.
// flags: -T lib_6_3 -fspv-target-env=universal1.5
// has: OpConstant %uint 1001
// has: OpConstant %uint 1002
// has 2: OpVariable %_ptr_Private_bool Private %false
// lacks: OpConstant %uint 1003
uint frame;
export uint seed() { return frame * 1001; }
static uint salt = seed();
static uint next = salt + 1002;
static uint unread = frame * 1003;

export uint take() { return next++; }
