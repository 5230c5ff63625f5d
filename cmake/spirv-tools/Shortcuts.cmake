# Quicker ways to the same answers, for the look-ups in SPIRV-Tools 2025.1 that cost most. No rule changes.

# Puts `code` after the first match of `pattern`.
function(insert_after file pattern code)
  file(READ ${SOURCES}/source/${file} text)
  string(REGEX MATCH "${pattern}" found "${text}")
  if(NOT found)
    message(FATAL_ERROR "${file} is not that of SPIRV-Tools 2025.1: it lacks ${pattern}")
  endif()
  string(REPLACE "${found}" "${found}\n${code}\n" text "${text}")
  file(WRITE ${SOURCES}/source/${file} "${text}")
endfunction()

# A dominator tree is climbed through its pointers, without a std::function at each step.
set(queries dominates structurally_dominates structurally_postdominates)
set(parents dominator structural_dominator structural_post_dominator)
foreach(query parent IN ZIP_LISTS queries parents)
  insert_after(val/basic_block.cpp "BasicBlock::${query}\\([^{]*{" "
    for (const BasicBlock *block = &other, *last = nullptr; block && block != last; block = block->immediate_${parent}_) {
      if (block == this) return true;
      last = block;
    }
    return false;")
endforeach()

# Instructions are counted by their lengths, without parsing the module twice.
insert_after(val/validation_state.cpp "generate an error\\." [[
  if (num_words >= 5 && words[0] == spv::MagicNumber) {
    setHeader(this, SPV_ENDIANNESS_LITTLE, words[0], words[1], words[2], words[3], words[4]);
    for (size_t at = 5; at < num_words && words[at] >> 16; at += words[at] >> 16) {
      ++total_instructions_;
      total_functions_ += spv::Op(words[at] & 0xFFFF) == spv::Op::OpFunction;
    }
    preallocateStorage();
  } else]])

# Definitions are found by index, and types are not searched for narrow scalars if the module has none.
insert_after(val/validation_state.h "Instruction\\*> all_definitions_;" [[
  std::vector<Instruction*> definitions_by_id_;
  bool has_narrow_scalar_ = false;]])
insert_after(val/validation_state.cpp "all_definitions_\\.insert\\([^;]*;" [[
  if (const uint32_t id = inst->id(); id != 0 && id < 1u << 22) {
    if (id >= definitions_by_id_.size()) definitions_by_id_.resize(2 * id);
    if (!definitions_by_id_[id]) definitions_by_id_[id] = inst;
  }
  if (inst->opcode() == spv::Op::OpTypeInt || inst->opcode() == spv::Op::OpTypeFloat)
    has_narrow_scalar_ |= inst->word(2) < 32;]])
foreach(qualifier "" " const")
  insert_after(val/validation_state.cpp "::FindDef\\(uint32_t id\\)${qualifier} {"
               "if (id < definitions_by_id_.size()) return definitions_by_id_[id];")
endforeach()
insert_after(val/validation_state.cpp "::IsDefinedId\\([^{]*{" "return FindDef(id) != nullptr;")
insert_after(val/validation_state.cpp "::ContainsLimitedUseIntOrFloatType\\([^{]*{"
             "if (!has_narrow_scalar_) return false;")

# An operand that no built-in's check waits for is passed over before it is added to a set.
insert_after(val/validate_builtins.cpp "No need to check result id\\.[^}]*}"
             "if (id_to_at_reference_checks_.count(id) == 0) continue;")

# The grammar's tables are indexed on first use. There is only one of each.
insert_after(opcode.cpp "const auto end = table->entries \\+ table->count;\n\n +spv_opcode_desc_t needle[^;]*;" [[
  static const std::vector<spv_opcode_desc> first_by_opcode = [&] {
    std::vector<spv_opcode_desc> first(512);
    for (auto entry = end; entry-- != beg;)
      if (size_t(entry->opcode) < first.size()) first[size_t(entry->opcode)] = entry;
    return first;
  }();
  if (const spv_opcode_desc entry = size_t(opcode) < 512 ? first_by_opcode[size_t(opcode)] : nullptr;
      entry && entry->minVersion <= SPV_SPIRV_VERSION_WORD(1, 0) && entry->lastVersion == ~0u) {
    *pEntry = entry;
    return SPV_SUCCESS;
  }]])
insert_after(operand.cpp "spv_operand_desc_t needle[^;]*;" [[
  static const std::vector<spv_operand_desc_group_t const*> group_by_type = [&] {
    std::vector<spv_operand_desc_group_t const*> groups(SPV_OPERAND_TYPE_NUM_OPERAND_TYPES);
    for (uint32_t i = table->count; i-- > 0;) groups[table->types[i].type] = &table->types[i];
    return groups;
  }();
  if (size_t(type) < group_by_type.size()) {
    const auto* group = group_by_type[type];
    if (!group) return SPV_ERROR_INVALID_LOOKUP;
    if (value < group->count && group->entries[value].value == value &&
        (value == 0 || group->entries[value - 1].value != value)) {
      *pEntry = &group->entries[value];
      return SPV_SUCCESS;
    }
  }]])
