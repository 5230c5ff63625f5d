#include "backend/interface/straddles.h"

#include "backend/interface/resources.h"
#include "ir/layout.h"

namespace hlslc::backend {
namespace {

using ir::TypeKind;

constexpr uint32_t kBoundary = 16;

class StraddleChecker {
 public:
  explicit StraddleChecker(const ir::Module& module)
      : module_(module), engine_(module, ir::LayoutRule::RelaxedStd430) {}

  void check(ir::Type type, uint32_t offset) {
    if (module_.types[module_.types.without_arrays(type)].kind != TypeKind::Struct) return;
    offset %= kBoundary;
    seen_.resize(module_.types.size());
    if (seen_[type.index] >> offset & 1) return;
    seen_[type.index] |= 1U << offset;
    const ir::TypeInfo info = module_.types[type];
    for (uint32_t i = 0; i < info.count; ++i) {
      if (info.kind == TypeKind::Struct) {
        check_field(module_.types.fields(type)[i], offset + engine_.field_offsets(type)[i]);
      } else if (i < kBoundary) {
        check(info.element, offset + i * engine_.layout(type).stride);
      } else {
        return;
      }
    }
  }

 private:
  void check_field(ir::Field field, uint32_t offset) {
    const ir::Declaration& declaration = module_[field.declaration];
    if (module_.types[field.type].kind != TypeKind::Vector) return check(field.type, offset);
    const uint32_t size = engine_.layout(field.type).size;
    if (size > kBoundary || offset % kBoundary + size <= kBoundary) return;
    module_.compilation.diagnostics.error(declaration.location,
                                          "'{}' crosses a 16-byte boundary where its struct lies in a buffer; pad the "
                                          "struct, or add -fvk-use-scalar-layout or -fvk-use-gl-layout",
                                          module_.text(declaration.name));
  }

  const ir::Module& module_;
  ir::LayoutEngine engine_;
  std::vector<uint32_t> seen_;  // by type, a bit for each offset
};

}  // namespace

void check_straddling_vectors(const ir::Module& module, const Interface& interface) {
  if (module.compilation.options.target.layout != BufferLayout::Default) return;
  StraddleChecker checker(module);
  for (size_t i = 0; i < interface.used_globals.size(); ++i) {
    const ir::Global& global = module.globals[i];
    if (!interface.used_globals[i]) continue;
    if (global.space == ir::Space::PushConstant || global.space == ir::Space::ShaderRecord)
      checker.check(global.type, 0);
    const std::optional<ir::ResourceInfo> info = resource_info(module.types, global.type);
    if (info && info->kind != ir::ResourceKind::ConstantBuffer) {
      checker.check(module.types[module.types.without_arrays(global.type)].element, 0);
    }
  }
}

}  // namespace hlslc::backend
