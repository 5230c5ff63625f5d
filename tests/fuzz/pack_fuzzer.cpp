#include <hlslc/pack.h>

#include <vector>

#include "tests/fuzz/shader_input.h"

namespace hlslc::fuzz {
namespace {

void require_inside(const hlslc_pack& pack, const void* start, size_t size) {
  const size_t offset = reinterpret_cast<uintptr_t>(start) - reinterpret_cast<uintptr_t>(pack.bytes);
  if (offset > pack.size || size > pack.size - offset) require_no_fault("the reader points outside the pack");
}

void read_shader(const hlslc_pack& pack, const hlslc_pack_shader& shader) {
  std::vector<const char*> defines;
  for (const char* define = shader.defines; defines.size() < shader.define_count; define += strlen(define) + 1) {
    defines.push_back(define);
  }
  for (const char* text :
       {shader.file, shader.entry, shader.suffix, shader.profile, shader.reflection, shader.effect}) {
    require_inside(pack, text, strlen(text) + 1);
  }
  for (size_t i = 0; i < shader.module_count; ++i) {
    hlslc_pack_code code;
    if (hlslc_pack_module(&pack, &shader, i, &code) != HLSLC_PACK_OK) continue;
    require_inside(pack, code.words, code.size);
    if (reinterpret_cast<uintptr_t>(code.words) % 4 != 0) require_no_fault("a module is misaligned");
  }
  const hlslc_pack_key key{shader.file, shader.entry, defines.data(), defines.size(), shader.profile, shader.suffix};
  hlslc_pack_shader found;
  if (hlslc_pack_find(&pack, &key, &found) == HLSLC_PACK_OK && strcmp(found.file, shader.file) != 0) {
    require_no_fault("a search finds another shader");
  }
}

void read_pack(const void* bytes, size_t size) {
  hlslc_pack pack;
  hlslc_pack_open(&pack, bytes, size);
  hlslc_pack_verify(&pack);
  for (size_t i = 0; i <= pack.count; ++i) {
    hlslc_pack_shader shader;
    if (hlslc_pack_at(&pack, i, &shader) == HLSLC_PACK_OK) read_shader(pack, shader);
  }
}

}  // namespace
}  // namespace hlslc::fuzz

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  constexpr size_t kSizeOffset = 16;
  hlslc::fuzz::read_pack(data, size);
  // Once more with the right size in the header, where nearly every input would otherwise be refused.
  std::vector<char> mended(data, data + size);
  for (size_t i = 0; i < 8 && kSizeOffset + i < size; ++i) mended[kSizeOffset + i] = static_cast<char>(size >> (8 * i));
  if (size > kSizeOffset) hlslc::fuzz::read_pack(mended.data(), size);
  return 0;
}
