#include "backend/interface/resources.h"

#include <algorithm>

#include "driver/link/mismatch.h"
#include "support/messages/link.h"

namespace hlslc::driver {
namespace {

namespace reflection = backend::reflection;

// A member of a buffer that is not a struct. An array of structs gives the members of its first element.
struct Leaf {
  std::string name;
  std::string path;  // with the strides of the arrays around it
  std::string type;
  uint32_t offset;
  uint32_t size;
  SourceLocation location;

  std::string text() const { return format_text("{} {}", type, name); }
};

// The type by what decides its bytes, so that `half` equals `float` where it is one.
std::string stored_type_text(const reflection::Type& type) {
  std::string text =
      type.rows ? format_text("{}{}{}x{}", type.row_major ? "row_major " : "", type.scalar, type.rows, type.columns)
      : type.columns > 1 ? format_text("{}{}", type.scalar, type.columns)
                         : type.scalar;
  for (const reflection::Dimension& dimension : type.array) text += format_text("[{}]", dimension.length);
  return text;
}

void add_leaves(const reflection::Shader& shader, const reflection::Type& type, const Leaf& outer,
                std::vector<Leaf>& leaves) {
  // Nested structs can have more leaves than their source has bytes.
  constexpr size_t kMostLeaves = 4096;
  if (leaves.size() >= kMostLeaves) return;
  std::string path = outer.path;
  for (const reflection::Dimension& dimension : type.array) path += format_text("[{}]", dimension.stride);
  if (!type.definition)
    return leaves.push_back({outer.name, path, stored_type_text(type), outer.offset, outer.size, outer.location});
  for (const reflection::Member& member : shader.structs[*type.definition].members) {
    const std::string_view dot = outer.name.empty() || member.name.empty() ? "" : ".";
    add_leaves(shader, member.type,
               {format_text("{}{}{}", outer.name, dot, member.name),
                path,
                {},
                outer.offset + member.offset,
                member.size,
                member.place.location},
               leaves);
  }
}

std::string slot_text(reflection::Slot slot) { return format_text("binding {} of set {}", slot.binding, slot.set); }

std::string declaration_text(const reflection::Descriptor& descriptor) {
  std::string text = descriptor.resource;
  if (descriptor.element && !descriptor.element->definition) text += format_text("<{}>", descriptor.element->name);
  text += ' ' + descriptor.name;
  if (descriptor.count != 1) text += descriptor.count ? format_text("[{}]", descriptor.count) : "[]";
  return text;
}

// A `vk::SampledTexture2D` and a `Texture2D` that is combined with a sampler are one kind of descriptor.
std::string_view image_kind(const reflection::Descriptor& descriptor) {
  const std::string_view resource = descriptor.resource;
  const size_t start = resource.find("Texture");
  return descriptor.descriptor_type == "combined_image_sampler" && start != resource.npos ? resource.substr(start)
                                                                                          : resource;
}

class ResourceMatcher {
 public:
  ResourceMatcher(const reflection::Shader& earlier, const reflection::Shader& later)
      : earlier_(earlier),
        later_(later),
        earlier_stage_(earlier.entry_points.at(0).stage),
        later_stage_(later.entry_points.at(0).stage) {}

  std::vector<Mismatch> run() {
    for (const reflection::Descriptor& descriptor : later_.descriptors) {
      if (descriptor.is_used) check_descriptor(descriptor);
    }
    for (const reflection::Block& block : later_.push_constants) {
      for (const reflection::Block& other : earlier_.push_constants) {
        if (block.is_used && other.is_used) check_members("the push constants", block.type, other.type);
      }
    }
    const std::optional<reflection::Block>& payload = later_.entry_points[0].payload;
    if (payload && earlier_.entry_points[0].payload)
      check_members("the payload", payload->type, earlier_.entry_points[0].payload->type);
    return std::move(found_);
  }

 private:
  void check_descriptor(const reflection::Descriptor& descriptor) {
    const auto shares_slot = [&](const reflection::Descriptor& other) {
      return other.is_used && other.slot.set == descriptor.slot.set && other.slot.binding == descriptor.slot.binding;
    };
    const auto shares_name = [&](const reflection::Descriptor& other) {
      return other.is_used && other.name == descriptor.name;
    };
    const auto& others = earlier_.descriptors;
    // A binding may have several declarations on purpose. The one with the same name is the one to compare with.
    const auto twin =
        std::ranges::find_if(others, [&](const auto& other) { return shares_slot(other) && shares_name(other); });
    if (twin != others.end()) return check_shared_slot(descriptor, *twin);
    const size_t known = found_.size();
    for (const reflection::Descriptor& other : others) {
      if (shares_slot(other) && found_.size() == known) check_shared_slot(descriptor, other);
    }
    // Each source has its own $Globals, and a heap has one binding for each type.
    const auto namesake = std::ranges::find_if(others, shares_name);
    if (namesake == others.end() || descriptor.name == ir::kGlobalsName) return;
    found_.push_back({msg::link_binding_moved(descriptor.name, slot_text(descriptor.slot), later_stage_,
                                              slot_text(namesake->slot), earlier_stage_),
                      descriptor.place.location, namesake->place.location});
  }

  void check_shared_slot(const reflection::Descriptor& descriptor, const reflection::Descriptor& other) {
    // Bindless code views one array of descriptors as many types.
    const bool is_heap = descriptor.name.ends_with("DescriptorHeap");
    if (descriptor.count != 1 && other.count != 1 && (descriptor.name != other.name || is_heap)) return;
    const bool has_same_type = descriptor.descriptor_type == other.descriptor_type;
    const bool may_combine = backend::fits_combined_sampler(descriptor.descriptor_type) &&
                             backend::fits_combined_sampler(other.descriptor_type);
    if (!has_same_type && may_combine) return;
    const std::string slot = slot_text(descriptor.slot);
    const auto add = [&](MessageText text) {
      found_.push_back({std::move(text), descriptor.place.location, other.place.location});
    };
    const bool is_buffer =
        descriptor.descriptor_type == "uniform_buffer" || descriptor.descriptor_type == "storage_buffer";
    const bool has_elements = descriptor.element && other.element;
    const bool has_other_texels = !is_buffer && (image_kind(descriptor) != image_kind(other) ||
                                                 (has_elements && descriptor.element->scalar != other.element->scalar));
    const bool has_other_count = descriptor.count && other.count && descriptor.count != other.count;
    const size_t known = found_.size();
    if (has_same_type && is_buffer && has_elements && (descriptor.element->definition || other.element->definition))
      check_members(slot, *descriptor.element, *other.element);
    if (found_.size() > known && found_.back().text.row->level == MessageLevel::Error) return;
    const bool has_other_elements = is_buffer && has_elements &&
                                    (descriptor.stride != other.stride ||
                                     (!descriptor.element->definition && !other.element->definition &&
                                      stored_type_text(*descriptor.element) != stored_type_text(*other.element)));
    if (!has_same_type || has_other_texels || has_other_count || has_other_elements) {
      const auto text = [&](const reflection::Descriptor& item) {
        const bool shows_stride = descriptor.stride != other.stride && has_same_type;
        return declaration_text(item) + (shows_stride ? format_text(" with a stride of {}", item.stride) : "");
      };
      add(msg::link_binding_type(slot, text(descriptor), later_stage_, text(other), earlier_stage_));
    } else if (descriptor.name != other.name && found_.size() == known) {
      add(msg::link_semantic_renamed(slot, descriptor.name, later_stage_, other.name, earlier_stage_));
    }
  }

  // A stage may leave out members, or put padding in their place. So members are matched by name, and by offset only if
  // no name is shared. Only the first mismatch is reported, since it usually moves all the rest.
  void check_members(std::string_view where, const reflection::Type& later_type, const reflection::Type& earlier_type) {
    if (!later_type.definition || !earlier_type.definition) return;
    std::vector<Leaf> leaves;
    std::vector<Leaf> others;
    add_leaves(later_, later_type, {}, leaves);
    add_leaves(earlier_, earlier_type, {}, others);
    const auto fits = [](const Leaf& a, const Leaf& b) {
      return a.offset == b.offset && a.type == b.type && a.path == b.path;
    };
    const auto add_conflict = [&](const Leaf& leaf, const Leaf& other) {
      found_.push_back(
          {msg::link_member(where, later_stage_, leaf.text(), leaf.offset, earlier_stage_, other.text(), other.offset),
           leaf.location, other.location});
    };
    bool shares_names = false;
    for (const Leaf& leaf : leaves) {
      const auto namesake = std::ranges::find(others, leaf.name, &Leaf::name);
      if (namesake == others.end()) continue;
      if (!fits(leaf, *namesake)) return add_conflict(leaf, *namesake);
      shares_names = true;
    }
    std::optional<Mismatch> renamed;
    for (const Leaf& leaf : leaves) {
      for (const Leaf& other : others) {
        if (leaf.name == other.name || leaf.offset >= other.offset + other.size ||
            other.offset >= leaf.offset + leaf.size)
          continue;
        if (!shares_names && !fits(leaf, other)) return add_conflict(leaf, other);
        if (!renamed)
          renamed = {msg::link_member_renamed(where, leaf.text(), later_stage_, other.text(), earlier_stage_),
                     leaf.location, other.location};
      }
    }
    if (renamed) found_.push_back(std::move(*renamed));
  }

  const reflection::Shader& earlier_;
  const reflection::Shader& later_;
  std::string_view earlier_stage_;
  std::string_view later_stage_;
  std::vector<Mismatch> found_;
};

}  // namespace

std::vector<Mismatch> find_resource_mismatches(const reflection::Shader& earlier, const reflection::Shader& later) {
  return ResourceMatcher(earlier, later).run();
}

}  // namespace hlslc::driver
