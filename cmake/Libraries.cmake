# The libraries that other programs link: hlslc::static, hlslc::shared and the stand-in for libdxcompiler.

set(hlslc_public_headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

# An interface target, so that clients link the archive but do not inherit the compiler's internal include folders.
add_library(hlslc_static INTERFACE)
add_library(hlslc::static ALIAS hlslc_static)
target_include_directories(hlslc_static INTERFACE ${hlslc_public_headers})
target_link_libraries(hlslc_static INTERFACE $<LINK_ONLY:hlslc_core>)
if(NOT MSVC)
  set_target_properties(hlslc_core PROPERTIES OUTPUT_NAME hlslc)
endif()

function(hlslc_add_shared_library target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${target} SHARED ${sources})
  target_link_libraries(${target} PRIVATE hlslc_core)
  target_compile_definitions(${target} PRIVATE HLSLC_BUILDING_SHARED)
  # Otherwise SPIRV-Tools' symbols would be exported, and clash with an engine's own copy.
  if(NOT WIN32 AND NOT APPLE)
    target_link_options(${target} PRIVATE LINKER:--version-script=${folder}/exports.map)
    set_target_properties(${target} PROPERTIES LINK_DEPENDS ${folder}/exports.map)
  endif()
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT HLSLC_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

hlslc_add_shared_library(hlslc_shared ${PROJECT_SOURCE_DIR}/tools/c_library)
add_library(hlslc::shared ALIAS hlslc_shared)
target_include_directories(hlslc_shared INTERFACE ${hlslc_public_headers})
set_target_properties(hlslc_shared PROPERTIES OUTPUT_NAME hlslc VERSION ${PROJECT_VERSION} SOVERSION 0)
if(MSVC)
  # Its .pdb and .ilk would otherwise have the names of the program's.
  set_target_properties(hlslc_shared PROPERTIES OUTPUT_NAME libhlslc)
endif()

hlslc_add_shared_library(hlslc_dxcompiler ${PROJECT_SOURCE_DIR}/tools/dxc_library)
set_target_properties(hlslc_dxcompiler PROPERTIES OUTPUT_NAME dxcompiler)
if(WIN32)
  set_target_properties(hlslc_dxcompiler PROPERTIES PREFIX "")
endif()
