template <typename T> struct Box { T value; };
template <template <typename> class Same> using Same = int;
Same<Box> number;
void main() {}
// ---- expected ----
// compiles
