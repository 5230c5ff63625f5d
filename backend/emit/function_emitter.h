#pragma once

#include <span>
#include <vector>

#include "backend/emit/variables.h"

namespace hlslc::backend {

class DebugInfo;

using StageSet = uint32_t;
constexpr StageSet stage_bit(Stage stage) { return 1U << static_cast<uint32_t>(stage); }
inline constexpr StageSet kWorkgroupStages = stage_bit(Stage::Compute) | stage_bit(Stage::Amplification) |
                                             stage_bit(Stage::Mesh) | stage_bit(Stage::BroadcastingNode) |
                                             stage_bit(Stage::CoalescingNode);
inline constexpr StageSet kNodeStages =
    stage_bit(Stage::BroadcastingNode) | stage_bit(Stage::CoalescingNode) | stage_bit(Stage::ThreadNode);
inline constexpr StageSet kRayStages = stage_bit(Stage::Library) - stage_bit(Stage::RayGeneration);

// An action that only some stages allow.
struct StageRestriction {
  StageSet stages;
  SourceLocation location;
  std::string_view action;
};

// What a function uses and requires. Each entry point combines the summaries of the functions that it reaches.
struct FunctionSummary {
  SpirvId id = 0;
  Stage stage = Stage::Library;  // of the first entry point to reach it
  std::vector<Variable*> variables;
  std::vector<uint32_t> callees;
  std::vector<StageRestriction> restrictions;
  std::optional<SourceLocation> first_derivative;
  bool reads_quad = false;
};

// Emits function bodies. Its methods are in function_emitter.cpp, control_flow.cpp, memory.cpp, atomics.cpp, heaps.cpp,
// images.cpp, nodes.cpp and stage_operations.cpp.
class FunctionEmitter {
 public:
  FunctionEmitter(ModuleWriter& writer, Types& types, Variables& variables, std::span<FunctionSummary> summaries,
                  DebugInfo* debug_info);

  void emit(uint32_t function_index);

 private:
  using Instruction = ir::Instruction;
  using Value = ir::Value;

  // The emitter's state for one IR instruction.
  struct Slot {
    SpirvId id = 0;
    // An index into `places_`, for a pointer, a handle, or a load whose value is only stored. For an instruction that
    // opens or divides a construct, the index of its next `else`, `case` or `end`.
    uint32_t link = 0;
    uint32_t depth = 0;  // an open construct's index in `constructs_`
    bool needs_id : 1 = false;
    bool is_live : 1 = false;  // possibly without an id, as a link in a chain of accesses or extracts
    bool is_used : 1 = false;  // by another instruction
    bool is_non_uniform : 1 = false;
  };

  // The memory that a pointer or handle refers to. Its OpAccessChain is emitted only if something needs the pointer's
  // id.
  struct Place {
    SpirvId id = 0;
    uint32_t parent = 0;  // none for a root
    SpirvId index = 0;    // into the parent
    uint32_t field = 0;   // the index as a number, where the parent is a struct
    uint32_t storage_class = 0;
    ir::Type type;
    Stored stored;
    Variable* variable = nullptr;
    uint32_t alignment = 0;  // of a physical address
    bool is_non_uniform = false;
    bool is_scattered_row = false;  // a row of a matrix stored by columns: only its lanes have pointers
  };

  // A branch whose terminator's operands feed the phis of its target.
  struct Edge {
    SpirvId block;
    uint32_t terminator;
    uint32_t next;
  };

  struct Construct {
    uint32_t opener;
    SpirvId header = 0;
    SpirvId merge = 0;
    SpirvId next_label = 0;  // the else arm, the next case, or the continue target
    uint32_t exits = 0;      // lists of edges
    uint32_t continues = 0;  // or the fall through into the next case
    uint32_t first_phi_word = 0;
    uint32_t continue_target_word = 0;
    bool is_inlined = false;  // an `if` with an arm that only breaks or continues: it needs no merge block
    bool has_latch = false;   // the last block of the loop's body is its continue target
    uint32_t skipped_case = 0;
  };

  // The optional operands of an image instruction. They must be added in the order of their mask bits.
  struct ImageOperands {
    uint32_t mask = 0;
    SmallVector<uint32_t> ids;
  };

  // function_emitter.cpp
  void analyse();
  void mark_operands(const Instruction& instruction);
  void find_non_uniform_values(bool has_marks);
  void emit_parameters();
  void emit_instructions();
  SpirvId emit_operation(const Instruction& instruction);
  void decorate_result(const Instruction& instruction, SpirvId result);
  SpirvId emit_from_table(const Instruction& instruction);
  SpirvId emit_extract(const Instruction& instruction);
  SpirvId emit_shuffle(const Instruction& instruction);
  SpirvId emit_select(const Instruction& instruction);
  SpirvId emit_dot_bytes(const Instruction& instruction);
  SpirvId emit_bitcast(const Instruction& instruction);
  SpirvId emit_matrix_multiply(const Instruction& instruction);
  SpirvId emit_call(const Instruction& instruction);
  SpirvId emit_inline_spirv(const Instruction& instruction);
  SpirvId convert(SpirvId value, ir::Type from, ir::Type to);

  SpirvId id(Value value) {
    if (value.is_instruction()) return slots_[value.index()].id;
    return value.is_constant() ? types_.constant(value) : pointer_id(place_of(value));
  }
  // None where an optional operand is absent.
  Value operand(const Instruction& instruction, uint32_t index) const {
    return index < instruction.operand_count ? body_->operand(instruction, index) : Value{};
  }
  SpirvId operand_id(const Instruction& instruction, uint32_t index) { return id(body_->operand(instruction, index)); }
  ir::Type type_of(Value value) const { return module_.type_of(*body_, value); }
  Slot& slot(const Instruction& instruction) { return slots_[body_->result(instruction).index()]; }
  SpirvId result(uint32_t opcode, SpirvId type, std::span<const uint32_t> operands);
  SpirvId result(uint32_t opcode, SpirvId type, std::initializer_list<uint32_t> operands) {
    return result(opcode, type, std::span<const uint32_t>(operands.begin(), operands.size()));
  }
  SpirvId result(uint32_t opcode, ir::Type type, std::span<const uint32_t> operands) {
    return result(opcode, types_.value(type), operands);
  }
  SpirvId result(uint32_t opcode, ir::Type type, std::initializer_list<uint32_t> operands) {
    return result(opcode, types_.value(type), operands);
  }
  // Has a result unless the instruction's type is void.
  SpirvId emit_as(uint32_t opcode, const Instruction& instruction, std::span<const uint32_t> operands);
  SmallVector<uint32_t, 12> operand_ids(const Instruction& instruction, std::initializer_list<uint32_t> first = {});
  void restrict_to(StageSet stages, std::string_view action);
  void note_derivative(std::string_view action);
  void mark_non_uniform(SpirvId id);

  // control_flow.cpp. Each of the first five gives the index of the next instruction to emit.
  uint32_t open_if(uint32_t index);
  uint32_t open_loop(uint32_t index);
  uint32_t open_switch(uint32_t index);
  uint32_t divide(uint32_t index);
  uint32_t close(uint32_t index);
  uint32_t end_of(uint32_t part) const;
  uint32_t first_live(uint32_t part) const;
  uint32_t lone_jump(uint32_t part) const;
  uint32_t case_to_skip(uint32_t index) const;
  Construct& push_construct(uint32_t index);
  void emit_jump(uint32_t index);
  SpirvId add_jump(uint32_t index, bool ends_region);
  void add_edge(uint32_t& list, SpirvId block, uint32_t terminator);
  bool can_be_latch(const Construct& loop) const;
  void finish_loop(Construct& loop);
  SpirvId merge_values(ir::Type type, uint32_t edges, uint32_t operand_index, SpirvId from_header = 0,
                       SpirvId header = 0);
  void begin_block(SpirvId label, bool is_plain);
  void declare_loop();
  void leave_loop_header();
  void terminate(uint32_t opcode, std::initializer_list<uint32_t> operands = {});

  // memory.cpp
  uint32_t add_place(const Place& place);
  uint32_t place_of(Value pointer);
  uint32_t place_of(Variable& variable);
  uint32_t member_place(uint32_t parent, SpirvId index, ir::Type type, uint32_t field);
  uint32_t same_element_in(Variable& variable, uint32_t handle);
  SpirvId pointer_id(uint32_t place);
  SpirvId define_pointer(const Instruction& instruction, uint32_t place);
  uint32_t add_local(ir::Type type, ir::DeclarationId declaration);
  bool is_combined_sampler(Value pointer) const;
  bool is_writable(const Place& place) const;
  uint32_t lane_of_scattered_row(uint32_t row, SpirvId column);
  SpirvId load_scattered_row(uint32_t row);
  void store_scattered_row(uint32_t row, SpirvId value);
  SpirvId transpose(SpirvId value, ir::Type type, ir::Type transposed);
  SpirvId emit_access(const Instruction& instruction);
  SpirvId emit_buffer_operation(const Instruction& instruction);
  SpirvId emit_address_data(const Instruction& instruction);
  SpirvId emit_load(const Instruction& instruction);
  SpirvId load_handle(const Instruction& instruction);
  void emit_store(const Instruction& instruction);
  bool is_aggregate(Value value, ir::Op op) const;
  bool store_needs_id(const Instruction& store) const;
  SpirvId stored_id(Value value, Stored stored);
  SpirvId load(uint32_t place);
  SpirvId load_as_stored(uint32_t place);
  void store(uint32_t place, SpirvId value);
  void store_as_stored(uint32_t place, SpirvId value);
  void add_memory_operands(const Place& place, bool is_store, SmallVector<uint32_t>& operands);
  SpirvId change_layout(SpirvId value, ir::Type type, Stored stored, bool to_stored);
  SpirvId device_scope();
  SpirvId visibility_scope(const Place& place);
  void require_indexing(ir::ResourceInfo resource, bool is_non_uniform);

  // atomics.cpp
  uint32_t wide_place(uint32_t word, ir::Type type);
  uint32_t place_in_bits_view(uint32_t place);
  SpirvId emit_atomic(const Instruction& instruction);

  // heaps.cpp
  SpirvId heap_pointer_id(uint32_t place);

  // images.cpp
  SpirvId emit_sample(const Instruction& instruction);
  SpirvId emit_gather(const Instruction& instruction);
  SpirvId emit_gather_by_texel(const Instruction& instruction, uint32_t opcode,
                               const SmallVector<uint32_t, 12>& operands, Value offsets);
  SpirvId emit_image_load(const Instruction& instruction);
  void emit_image_store(const Instruction& instruction);
  SpirvId emit_texel_pointer(const Instruction& instruction);
  SpirvId emit_image_query(const Instruction& instruction);
  uint32_t format_of(Value image);
  SpirvId offset_coordinate(Value coordinate, Value offset);
  SpirvId image_id(Value handle);
  SpirvId sampled_image_id(Value image, Value sampler);
  void add_image_operand(ImageOperands& operands, uint32_t bit, Value value);
  void add_offset(ImageOperands& operands, Value offset, bool may_vary);
  void add_texel_visibility(ImageOperands& operands, Value image, bool is_store);
  SpirvId emit_texel_read(const Instruction& instruction, uint32_t opcode, SmallVector<uint32_t, 12> operands,
                          const ImageOperands& optional);

  // nodes.cpp
  SpirvId emit_node_operation(const Instruction& instruction);

  // stage_operations.cpp
  SpirvId emit_stage_operation(const Instruction& instruction);
  SpirvId emit_derivative(const Instruction& instruction);
  SpirvId emit_wave_operation(const Instruction& instruction);
  SpirvId emit_quad_vote(const Instruction& instruction);
  SpirvId emit_quad_broadcast(const Instruction& instruction);
  SpirvId emit_ray_operation(const Instruction& instruction);
  void require_ray_flags(Value flags);
  SpirvId emit_built_in(uint32_t built_in, ir::Type type);
  void emit_barrier(const Instruction& instruction);
  void find_critical_section();

  ModuleWriter& writer_;
  Types& types_;
  Variables& variables_;
  ir::Module& module_;
  Features& features_;
  Diagnostics& diagnostics_;
  std::span<FunctionSummary> summaries_;
  DebugInfo* debug_info_;
  Words& code_;
  const bool uses_memory_model_;
  const bool marks_cross_calls_;  // some function is not inlined, so NonUniformResourceIndex may cross a call

  const ir::Body* body_ = nullptr;
  FunctionSummary* summary_ = nullptr;
  bool is_called_ = false;  // not inlined, so it may run in more than one stage
  SourceLocation& location_ = writer_.location;
  Words locals_;
  std::vector<Slot> slots_;
  std::vector<Place> places_;
  std::vector<Edge> edges_;
  std::vector<Construct> constructs_;
  std::vector<bool> is_marked_non_uniform_;  // by id
  SpirvId block_ = 0;                        // 0 in unreachable code
  bool block_is_plain_ = false;              // neither a merge block nor a construct's first
  bool in_loop_header_ = false;              // the innermost loop still needs its OpLoopMerge
  uint32_t pending_loop_ = 0;                // in `constructs_`
  SpirvId last_result_ = 0;
  // The range of top-level instructions that holds every rasterizer-ordered access.
  uint32_t critical_begin_ = 0;
  uint32_t critical_end_ = 0;
  bool holds_interlock_ = false;

  // The last OpSampledImage and the last splatted condition, for reuse within a block.
  struct SampledImage {
    SpirvId block = 0;
    Value image;
    Value sampler;
    SpirvId id = 0;
  } last_sampled_image_;
  struct Splat {
    SpirvId block = 0;
    Value condition;
    ir::Type type;
    SpirvId id = 0;
  } last_splat_;
};

}  // namespace hlslc::backend
