# Quicker ways to the same answers, for what costs most in SPIRV-Tools 2025.1. No rule changes.

# Replaces the first match of `pattern`, and every other copy of that text. In `code`, @ stands for the match.
function(replace file pattern code)
  file(READ ${SOURCES}/source/${file} text)
  string(REGEX MATCH "${pattern}" found "${text}")
  if(NOT found)
    message(FATAL_ERROR "${file} is not that of SPIRV-Tools 2025.1: it lacks ${pattern}")
  endif()
  string(REPLACE @ "${found}" code "${code}")
  string(REPLACE "${found}" "${code}" text "${text}")
  file(WRITE ${SOURCES}/source/${file} "${text}")
endfunction()

function(insert_after file pattern code)
  replace(${file} "${pattern}" "@\n${code}\n")
endfunction()

file(COPY ${CMAKE_CURRENT_LIST_DIR}/containers.h DESTINATION ${SOURCES}/source)
foreach(file IN ITEMS binary.cpp cfa.h val/basic_block.h val/instruction.h)
  insert_after(${file} "#include <vector>" "#include \"source/containers.h\"")
endforeach()

# <iostream> would set up the standard streams and the locale at every start. Instead, the code that prints does.
foreach(file IN ITEMS diagnostic.cpp libspirv.cpp print.h util/bit_vector.cpp util/small_vector.h val/validate_cfg.cpp)
  replace(${file} "#include <iostream>" [[
    #include <ostream>
    #ifdef __GLIBCXX__
    namespace std { extern ostream cout, cerr; }
    #else
    @
    #endif]])
endforeach()
foreach(file IN ITEMS diagnostic.cpp print.h val/validate_cfg.cpp)
  replace(${file} "std::c(out|err)" "(std::ios_base::Init(), @)")
endforeach()
# So would this stream, which is made for valid modules too.
replace(val/function.cpp "std::stringstream ss_reason" "std::string ss_reason")
replace(val/function.cpp "ss_reason << message <<" "ss_reason += message +")
replace(val/function.cpp [[ss_reason\.str\(\)]] ss_reason)

# The compiler moves the many error paths out of the way.
replace(val/validation_state.h [[DiagnosticStream diag\(]] "[[gnu::cold]] @")
replace(binary.cpp [[spvtools::DiagnosticStream diagnostic\(]] "[[gnu::cold]] @")

# An instruction's words, operands and uses lie in pools. A module has fewer of each than it has words.
replace(val/instruction.h "std::vector<uint32_t>" "Slice<uint32_t>")
replace(val/instruction.h "std::vector<spv_parsed_operand_t>" "Slice<spv_parsed_operand_t>")
replace(val/validate_constants.cpp "std::vector<uint32_t>& instruction" "Slice<uint32_t>& instruction")
replace(val/instruction.h [[std::vector<std::pair<const Instruction\*, uint32_t>>]] Uses)
insert_after(val/instruction.h "class Function;" [[
  class Decoration;
  class Instruction;
  using Uses = Chain<std::pair<const Instruction*, uint32_t>>;]])
foreach(file IN ITEMS val/instruction.h val/instruction.cpp)
  replace(${file} [[RegisterUse\(]] "@Pool<Uses::Link>& pool, ")
endforeach()
replace(val/instruction.cpp [[make_pair\(inst, index\)]] "@, pool")
replace(val/validate_id.cpp [[RegisterUse\(]] "@_.use_pool, ")
insert_after(val/validation_state.h "class ValidationState_t {\n public:" [[
  Pool<uint32_t> word_pool;
  Pool<spv_parsed_operand_t> operand_pool;
  Pool<Uses::Link> use_pool;]])
replace(val/validation_state.cpp "// Only attempt to count" [[
  word_pool.reserve(num_words);
  operand_pool.reserve(num_words);
  use_pool.reserve(num_words);
  @]])
replace(val/validation_state.cpp [[ordered_instructions_\.emplace_back\(inst\);]] [[
  spv_parsed_instruction_t kept = *inst;
  kept.words = word_pool.copy(inst->words, inst->num_words);
  kept.operands = operand_pool.copy(inst->operands, inst->num_operands);
  ordered_instructions_.emplace_back(&kept);]])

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

# Hash tables are flat.
replace(binary.cpp "std::unordered_map<uint32_t, uint32_t> id_to_type_id"
        "spvtools::FlatMap<uint32_t, uint32_t> id_to_type_id")
replace(cfa.h "std::unordered_set<uint32_t>" "FlatMap<uint32_t>")
replace(cfa.h [[std::unordered_set<const BB\*>]] "FlatMap<const BB*>")
replace(cfa.h "std::unordered_map<cbb_ptr, block_detail>" "FlatMap<cbb_ptr, block_detail>")
replace(val/validate_id.cpp "std::unordered_set<uint32_t>" "FlatMap<uint32_t>")

# Dominators are listed in postorder, instead of being sorted into it.
replace(cfa.h [[for \(auto idom : idoms\).*return out;]] [[
  for (const cbb_ptr block : postorder) {
    const size_t dominator = idoms[block].dominator;
    out.push_back({const_cast<BB*>(block), const_cast<BB*>(dominator == undefined_dom ? block : postorder[dominator])});
  }
  return out;]])

# Dominance is a comparison of numbers, instead of a climb up the tree.
set(queries dominates structurally_dominates structurally_postdominates)
set(setters SetImmediateDominator SetImmediateStructuralDominator SetImmediateStructuralPostDominator)
set(edge_lists edges edges postdom_edges)
foreach(query setter edges IN ZIP_LISTS queries setters edge_lists)
  insert_after(val/basic_block.h "class BasicBlock {\n public:" "Subtree ${query}_tree;")
  insert_after(val/basic_block.cpp "BasicBlock::${query}\\([^{]*{"
               "return this == &other || ${query}_tree.contains(other.${query}_tree);")
  insert_after(val/validate_cfg.cpp "${setter}\\([^}]*}" "number_subtrees(${edges}, &BasicBlock::${query}_tree);")
endforeach()

# Definitions and their decorations are found by index. Only a rule of Vulkan's memory model still needs the hash table.
insert_after(val/validation_state.h "Instruction\\*> all_definitions_;" [[
  std::vector<Instruction*> definitions_by_id_;
  bool has_narrow_scalar_ = false;]])
replace(val/validation_state.cpp [[if \(inst->id\(\)\) all_definitions_[^;]*;]] [[
  const uint32_t id = inst->id();
  if (id != 0 && id < 1u << 22) {
    if (id >= definitions_by_id_.size()) definitions_by_id_.resize(std::min(2 * id, 1u << 22));
    if (!definitions_by_id_[id]) definitions_by_id_[id] = inst;
  }
  if (id >= 1u << 22 || !has_memory_model_specified() || memory_model() == spv::MemoryModel::VulkanKHR) { @ }
  if (inst->opcode() == spv::Op::OpTypeInt || inst->opcode() == spv::Op::OpTypeFloat)
    has_narrow_scalar_ |= inst->word(2) < 32;]])
replace(val/validation_state.cpp "::FindDef" "::FindDefInTable")
foreach(qualifier "" " const")
  replace(val/validation_state.h "Instruction\\* FindDef\\(uint32_t id\\)${qualifier};" "
    Instruction* FindDef(uint32_t id)${qualifier} {
      return id < definitions_by_id_.size() ? definitions_by_id_[id] : FindDefInTable(id);
    }
    [[gnu::noinline]]${qualifier} Instruction* FindDefInTable(uint32_t id)${qualifier};")
endforeach()
insert_after(val/validation_state.cpp "::IsDefinedId\\([^{]*{" "return FindDef(id) != nullptr;")
insert_after(val/instruction.h "#include <vector>" "#include <set>")
insert_after(val/instruction.h "class Instruction {\n public:" "std::set<Decoration>* decorations = nullptr;")
replace(val/validation_state.h [=[= id_decorations_\[id\]]=] "= id_decorations(id)")
replace(val/validation_state.h [=[id_decorations_\[struct_id\]]=] "id_decorations(struct_id)")
insert_after(val/validation_state.h [[& id_decorations\(uint32_t id\) {]] [[
  if (Instruction* def = FindDef(id)) {
    if (!def->decorations) def->decorations = &id_decorations_[id];
    return *def->decorations;
  }]])
# Decorations are registered after all definitions.
insert_after(val/validation_state.h [[bool HasDecoration\([^{]*{]]
             "if (const Instruction* def = FindDef(id); def && !def->decorations) return false;")

# Types are not searched for narrow scalars if the module has none.
insert_after(val/validation_state.cpp "::ContainsLimitedUseIntOrFloatType\\([^{]*{"
             "if (!has_narrow_scalar_) return false;")

# Nothing reads the names that this stores.
insert_after(val/validation_state.cpp "::RegisterDebugInstruction\\([^{]*{" "return;")

# Capabilities and extensions are only added, so an opcode or an enumerant that they have allowed once stays allowed.
insert_after(val/validation_state.h "Pool<Uses::Link> use_pool;" "FlatMap<uint32_t> seen_opcodes, seen_decorations;")
replace(val/validate_instruction.cpp [[EnablingCapabilitiesForOp\(_, opcode\)]]
        "_.seen_opcodes.count(uint32_t(opcode)) ? CapabilitySet() : @")
replace(val/validate_instruction.cpp [[if \(auto error = VersionCheck]]
        "if (_.seen_opcodes.insert(uint32_t(opcode)).second) @")
insert_after(val/validate_instruction.cpp "const auto word = inst->word\\(operand.offset\\);" [[
  if (operand.type == SPV_OPERAND_TYPE_DECORATION && !_.seen_decorations.insert(word).second) continue;]])

# An operand that no built-in's check waits for is passed over before it is added to a set.
insert_after(val/validate_builtins.cpp "No need to check result id\\.[^}]*}"
             "if (id_to_at_reference_checks_.count(id) == 0) continue;")

# The grammar's tables are searched less. There is only one of each, and it is sorted.
insert_after(opcode.cpp "#include <algorithm>" "#include <atomic>")
insert_after(opcode.cpp [[spv_result_t spvOpcodeTableValueLookup[^{]*{[^;]*;[^;]*;]] [[
  static std::atomic<spv_opcode_desc> in_every_version[512];
  if (spv_opcode_desc entry = size_t(opcode) < 512 ? in_every_version[size_t(opcode)].load() : nullptr)
    return *pEntry = entry, SPV_SUCCESS;]])
insert_after(opcode.cpp "it != end && it->opcode == opcode; \\+\\+it\\) {" [[
  if (size_t(opcode) < 512 && (it == beg || it[-1].opcode != opcode) &&
      it->minVersion <= SPV_SPIRV_VERSION_WORD(1, 0) && it->lastVersion == ~0u)
    in_every_version[size_t(opcode)] = it;]])
replace(operand.cpp "spv_operand_desc_t needle" [[
  static const std::vector<spv_operand_desc_group_t const*> group_by_type = [&] {
    std::vector<spv_operand_desc_group_t const*> groups(SPV_OPERAND_TYPE_NUM_OPERAND_TYPES);
    for (uint32_t i = table->count; i-- > 0;) groups[table->types[i].type] = &table->types[i];
    return groups;
  }();
  if (size_t(type) < group_by_type.size()) {
    const auto* group = group_by_type[type];
    if (!group) return SPV_ERROR_INVALID_LOOKUP;
    if (value < group->count) {
      spv_operand_desc entry = &group->entries[value];
      while (entry != group->entries && entry[-1].value >= value) --entry;
      if (entry->value == value) return *pEntry = entry, SPV_SUCCESS;
    }
  }
  @]])
