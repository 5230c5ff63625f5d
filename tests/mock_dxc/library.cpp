// Stands for the real libdxcompiler. It makes any class, and each method of that returns 100 plus its slot.

#include <array>
#include <cstdint>
#include <utility>

#ifdef _WIN32
#define HLSLC_MOCK_EXPORT extern "C" __declspec(dllexport)
#else
#define HLSLC_MOCK_EXPORT extern "C" __attribute__((visibility("default")))
#endif

namespace {

template <int kSlot>
int32_t method() {
  return 100 + kSlot;
}

template <int... kSlots>
constexpr auto table_of(std::integer_sequence<int, kSlots...>) {
  return std::array{&method<kSlots>...};
}

constexpr auto kTable = table_of(std::make_integer_sequence<int, 16>());
const void* object = kTable.data();

}  // namespace

HLSLC_MOCK_EXPORT int32_t DxcCreateInstance(const void*, const uint32_t* id, void** result) {
  constexpr uint32_t kHlslcMark = 0x9C1F6B52;
  *result = *id == kHlslcMark ? nullptr : &object;
  return *result ? 0 : -1;
}
