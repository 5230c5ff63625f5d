// Stands for the real dxc: prints its arguments, each in brackets, and exits with 7.

#include <cstdio>

int main(int count, char** values) {
  for (int i = 1; i < count; ++i) std::printf("[%s]", values[i]);
  return 7;
}
