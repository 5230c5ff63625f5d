#include "tools/dxc_library/real_library.h"

#include "driver/real_dxc.h"
#include "support/messages/driver.h"
#include "support/platform_process.h"

namespace hlslc::dxc {
namespace {

using CreateInstance = Status(HLSLC_COM_CALL*)(const Guid& kind, const Guid& id, void** object);
using CreateInstance2 = Status(HLSLC_COM_CALL*)(Allocator*, const Guid& kind, const Guid& id, void** object);

struct RealLibrary {
  std::string path;
  CreateInstance create = nullptr;
  MessageText problem;
};

bool is_hlslc(CreateInstance create) {
  void* object = nullptr;
  if (create(kCompilerClass, kHlslcMark, &object) != kOk) return false;
  static_cast<Unknown*>(object)->release();
  return true;
}

// The system counts the loads, so asking again is cheap, and follows a change of the variable.
RealLibrary load_real_library() {
  const std::string named = driver::named_dxc();
  if (named.empty()) return {.problem = msg::dxil_requested};
  const std::string path = driver::find_dxc_part(named, driver::DxcPart::Library);
  if (path.empty()) return {.problem = msg::dxc_not_found(named, "library")};
  std::string reason;
  const auto create = reinterpret_cast<CreateInstance>(platform::load_function(path, "DxcCreateInstance", reason));
  if (!create) return {.problem = msg::dxc_unusable(path, reason)};
  if (is_hlslc(create)) return {.problem = msg::dxc_is_hlslc(named)};
  return {path, create};
}

}  // namespace

MessageText forwarding_problem() { return load_real_library().problem; }

Status create_real(Allocator* allocator, const Guid& kind, const Guid& id, void** object) {
  const RealLibrary library = load_real_library();
  if (!library.create) return kUnknownClass;
  if (!allocator) return library.create(kind, id, object);
  std::string reason;
  const auto create =
      reinterpret_cast<CreateInstance2>(platform::load_function(library.path, "DxcCreateInstance2", reason));
  return create ? create(allocator, kind, id, object) : kUnknownClass;
}

}  // namespace hlslc::dxc
