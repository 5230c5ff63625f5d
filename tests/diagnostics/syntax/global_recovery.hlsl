float broken(float a float b) { return a; }
static const int k = ;
struct S { int x }
