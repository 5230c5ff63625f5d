#pragma once

#include <map>
#include <optional>
#include <vector>

#include "backend/emit/module_writer.h"
#include "ir/layout.h"
#include "support/small_vector.h"

namespace hlslc::backend {

// The SPIR-V type that an IR type has in one buffer or descriptor. `Stored{}` means the same type as its values have.
using Stored = Id<struct StoredTag>;

// The most members that one composite instruction can list.
inline constexpr uint32_t kMaxConstituents = kMaxInstructionWords - 3;

// Declares SPIR-V types and constants on first use.
class Types {
 public:
  explicit Types(ModuleWriter& writer);

  SpirvId value(ir::Type type) {
    return type.index < value_ids_.size() && value_ids_[type.index] ? value_ids_[type.index] : declare(type);
  }
  SpirvId id(ir::Type type, Stored stored) { return stored ? stored_[stored.index].id : value(type); }
  SpirvId pointer(uint32_t storage_class, SpirvId pointee);
  SpirvId function(const ir::Function& function);

  // The stored type behind a physical address.
  Stored addressed(ir::Type type) { return laid_out(type, {}, layouts_.choose(ir::BufferClass::Storage, type)); }
  Stored block(ir::Type type, ir::BufferClass buffer, std::string_view name);
  // The stored type of a resource or an array of them. For a buffer it is the block, which for a structured buffer has
  // the array of elements as its one member.
  Stored descriptor(ir::Type type, const ir::Declaration& declaration);
  Stored counter(ir::Type resource_or_array);
  // In nodes.cpp. The array of a node's records, a type that each call declares anew; and a node's name.
  Stored node_records(ir::Type handle);
  SpirvId node_name(Symbol name);
  // In heaps.cpp. A native heap as an array of one type of resource.
  Stored heap_view(ir::Type array, const ir::Declaration& declaration, uint32_t storage_class);
  SpirvId untyped_pointer(uint32_t storage_class);
  ir::Type counter_type() const { return module_.compilation.rules.counters_are_unsigned ? ir::kUint : ir::kInt; }
  // The type with each 32-bit float outside a matrix replaced by a uint, and the stored form of a variable kept that
  // way.
  ir::Type with_floats_as_bits(ir::Type type);
  Stored as_bits(ir::Type type);
  Stored member(Stored stored, ir::Type type, uint32_t index) const;
  // Whether it differs from the value type by more than layout decorations, so that OpCopyLogical cannot convert it.
  bool changes_representation(Stored stored) const { return stored_[stored.index].changes_representation; }
  bool is_combined_image(Stored stored) const { return stored_[stored.index].image != stored_[stored.index].id; }
  // For a matrix that is stored as an array of its columns, the stored type of its transpose. Otherwise none.
  Stored transposed(Stored stored) const { return stored_[stored.index].transposed; }
  ir::Type transposed_type(ir::Type matrix);
  SpirvId image(Stored stored) const { return stored_[stored.index].image; }
  uint32_t element_stride(ir::Type element, ir::SourceShape shape);

  SpirvId constant(ir::Value value) {
    return value.index() < constant_ids_.size() && constant_ids_[value.index()] ? constant_ids_[value.index()]
                                                                                : declare_constant(value);
  }
  SpirvId uint32(uint32_t number) { return constant(module_.constants.uint32(number)); }
  SpirvId number(ir::Type type, double number) { return constant(module_.constants.number(type, number)); }
  SpirvId specialisation_constant(ir::Value global);
  bool declares_specialisation_constant(ir::Value global) const { return specialisation_ids_.contains(global.index()); }
  // A scalar constant as the words of a literal operand.
  SmallVector<uint32_t, 2> literal(ir::Value value) const;

  // Applies a declaration's vk::ext_decorate attributes, and requests its capabilities and extensions.
  void apply_attributes(const ir::Declaration& declaration, SpirvId id, std::optional<uint32_t> member = {});

 private:
  struct StoredType {
    SpirvId id = 0;
    uint32_t first_member = 0;  // in `members_`
    bool changes_representation = false;
    SpirvId image = 0;
    Stored transposed;
  };
  struct StoredKey {
    ir::Type type;
    uint32_t variant;
    Stored stored;
  };
  struct ForwardPointer {
    SpirvId id;
    ir::Type pointee;
  };

  SpirvId declare(ir::Type type);
  SpirvId declare_uncached(ir::Type type);
  SpirvId declare_scalar(ir::Scalar scalar);
  SpirvId declare_array(SpirvId element, ir::Type sequence, uint32_t stride);
  SpirvId specialised(ir::SpecialisedId value);
  SpirvId declare_struct(ir::Type type, std::span<const SpirvId> members, std::string_view name);
  SpirvId declare_address(ir::Type pointee);
  SpirvId declare_opaque(const ir::OpaqueType& opaque);
  SpirvId declare_image(ir::Type type, const ir::Declaration& declaration);
  SpirvId declare_constant(ir::Value value);
  SpirvId heap_stride(ir::Heap heap);
  bool has_null(ir::Type type) const;
  void complete_forward_pointers();

  template <typename Make>
  Stored memoised(ir::Type type, uint32_t variant, Make&& make);
  Stored add_stored(SpirvId id, std::span<const Stored> members, bool changes_representation);
  // A type as a buffer lays it out: with offsets and strides, and with bools as uints. `shares_end` says that another
  // member is packed into the rest of its last 16-byte register.
  Stored laid_out(ir::Type type, ir::SourceShape shape, ir::BufferClass buffer, bool shares_end = false);
  Stored lay_out_sequence(ir::Type type, ir::SourceShape shape, ir::BufferClass buffer, bool shares_end);
  Stored lay_out_columns(ir::Type matrix, ir::BufferClass buffer);
  Stored lay_out_struct(ir::Type type, ir::BufferClass buffer, std::string_view name, bool shares_end);
  bool field_shares_end(ir::Type type, uint32_t field, ir::BufferClass buffer, bool struct_shares_end,
                        std::span<const uint32_t> sorted_offsets);
  Stored buffer_block(ir::Type type, const ir::Declaration& declaration);
  Stored structured_block(ir::Type type, ir::SourceShape shape);
  void decorate_matrix(SpirvId id, uint32_t member, ir::Type type, ir::SourceShape shape, ir::BufferClass buffer);
  void mark_storage_block(SpirvId id);

  ModuleWriter& writer_;
  ir::Module& module_;
  ir::BufferLayouts layouts_;
  std::vector<SpirvId> value_ids_;
  std::vector<SpirvId> constant_ids_;
  std::map<uint32_t, SpirvId> specialisation_ids_;  // by global
  std::map<uint32_t, SpirvId> specialised_ids_;
  std::map<uint32_t, ir::Type> bits_structs_;  // by the struct with floats
  std::map<uint32_t, SpirvId> node_names_;     // by symbol
  std::vector<SpirvId> tracked_records_;
  std::vector<StoredType> stored_{1};
  std::vector<Stored> members_;
  std::vector<StoredKey> keys_;
  HashIndex key_index_;
  std::vector<ForwardPointer> forward_pointers_;
  uint32_t open_structs_ = 0;
  Stored counter_block_;
  SpirvId resource_heap_stride_ = 0;
  SpirvId sampler_heap_stride_ = 0;
};

}  // namespace hlslc::backend
