# Builds only SPIRV-Tools' validator and disassembler, from the tree SOURCES. ../SpirvTools.cmake runs this project.
cmake_minimum_required(VERSION 3.25)
project(hlslc_spirv_tools LANGUAGES CXX)

string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT MSVC)
  add_compile_options(-ffunction-sections -fdata-sections)
endif()

# 2025.1 refuses three kinds of valid mesh shader, which later versions accept.
if(IS_DEBIAN_SOURCE)
  set(file ${SOURCES}/source/val/validate_builtins.cpp)
  file(READ ${file} text)
  # The shading rate and the culling flag are arrays, with an element for each primitive.
  string(REGEX REPLACE "(::ValidatePrimitiveShadingRateAtDefinition[^=]*= )ValidateI32\\(" [[
    \1(this->*(isMeshInterfaceVar(inst) ? &BuiltInsValidator::ValidateOptionalArrayedI32
                                        : &BuiltInsValidator::ValidateI32))(]] text "${text}")
  string(REGEX REPLACE "(case spv::BuiltIn::CullPrimitiveEXT:\n *if )(\\(spv_result_t error = ValidateBool)" [[
    \1(uint32_t array = 0; GetUnderlyingType(_, decoration, inst, &array) == SPV_SUCCESS &&
       _.GetIdOpcode(array) == spv::Op::OpTypeArray && _.IsBoolScalarType(_.FindDef(array)->word(2))) {
    } else if \2]] text "${text}")
  # The array of indices has to suit only the entry points that use it.
  string(REGEX REPLACE "uint64_t maxOutputPrimitives = " [[
    bool is_user = inst.opcode() != spv::Op::OpVariable;
    for (const auto& entry : _.entry_point_descriptions(entry_point))
      for (const uint32_t id : entry.interfaces) is_user |= id == inst.id();
    if (!is_user) continue;
    \0]] text "${text}")
  file(WRITE ${file} "${text}")
  include(${CMAKE_CURRENT_LIST_DIR}/Shortcuts.cmake)
endif()

set(SPIRV_SKIP_EXECUTABLES ON CACHE BOOL "")
set(SPIRV_SKIP_TESTS ON CACHE BOOL "")
set(SPIRV_WERROR OFF CACHE BOOL "")
set(SPIRV_ALLOW_TIMERS OFF CACHE BOOL "")
set(SPIRV-Headers_SOURCE_DIR ${SOURCES}/external/spirv-headers)
add_subdirectory(${SOURCES} tools EXCLUDE_FROM_ALL)
set_target_properties(SPIRV-Tools-static PROPERTIES EXCLUDE_FROM_ALL OFF)

# As one unit the sources compile several times faster, and the validator's small helpers are inlined. Which names clash
# is known only for 2025.1.
if(IS_DEBIAN_SOURCE)
  set_target_properties(SPIRV-Tools-static PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  if(MINGW)
    # MinGW is slow with one object of so many sections.
    set_target_properties(SPIRV-Tools-static PROPERTIES UNITY_BUILD_BATCH_SIZE 26)
  endif()
  set_source_files_properties(${SOURCES}/source/print.cpp ${SOURCES}/source/spirv_reducer_options.cpp
                              TARGET_DIRECTORY SPIRV-Tools-static PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  replace(operand.cpp [[#include "operand.kinds-unified1.inc"]]
          "namespace kinds {\n@\n}\nusing kinds::pygen_variable_OperandInfoTable;")
  replace(opcode.cpp [[#include "core.insts-unified1.inc"]] "namespace core {\n@\n}\nusing core::kOpcodeTableEntries;")
  replace(val/validate_ray_tracing_reorder.cpp GetArrayLength GetReorderArrayLength)
endif()

# The name keeps it apart from the system's copy once it is installed beside hlslc's static library.
set_target_properties(SPIRV-Tools-static PROPERTIES OUTPUT_NAME hlslc-spirv-tools)
install(TARGETS SPIRV-Tools-static DESTINATION lib)
install(FILES ${SOURCES}/include/spirv-tools/libspirv.h DESTINATION include/spirv-tools)
install(DIRECTORY ${SPIRV-Headers_SOURCE_DIR}/include/spirv/unified1 DESTINATION include/spirv
        FILES_MATCHING PATTERN *.h PATTERN *.hpp)
install(FILES ${SOURCES}/LICENSE DESTINATION .)
