#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "backend/spirv/words.h"
#include "support/compilation.h"

namespace hlslc::backend {

enum class Extension : uint8_t {
#define EXTENSION(name, ...) name,
#include "backend/spirv/extensions.def"
};

// The capabilities and extensions that a module needs, checked against what the command line allows. `where` is the
// location for the error if the target lacks one.
class Features {
 public:
  explicit Features(Compilation& compilation);

  // The x of SPIR-V 1.x.
  uint32_t version() const { return version_; }
  bool allows(Extension extension) const { return (allowed_ & bit(extension)) != 0; }
  bool has(uint32_t capability) const;
  bool uses_nv_mesh_shaders() const;
  bool uses_nv_ray_tracing() const { return (listed_ & bit(Extension::NvRayTracing)) != 0; }

  // Each of these also requires the extensions and the SPIR-V version that the feature depends on.
  void require(uint32_t capability, SourceLocation where = {});
  void require(Extension extension, SourceLocation where = {});
  void require_built_in(uint32_t built_in, Stage stage, SourceLocation where);
  void require_mode(uint32_t execution_mode, SourceLocation where);
  void require_ray_tracing(SourceLocation where);
  void require_version(uint32_t version, std::string_view feature, SourceLocation where);
  // For inline SPIR-V, which -fspv-extension does not restrict.
  void request_capability(uint32_t capability);
  void request_extension(std::string_view name);

  void write(Words& words) const;

 private:
  static constexpr uint64_t bit(Extension extension) { return uint64_t{1} << static_cast<uint32_t>(extension); }
  void require_layer_or_viewport(bool is_layer, Stage stage, SourceLocation where);

  Compilation& compilation_;
  uint32_t version_;
  uint32_t reported_version_ = 0;
  uint64_t listed_ = 0;
  uint64_t allowed_ = 0;
  uint64_t required_ = 0;
  std::vector<uint32_t> capabilities_;
  std::vector<std::string_view> other_extensions_;
};

}  // namespace hlslc::backend
