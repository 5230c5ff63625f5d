# Finds the libraries that the compiler needs, and gathers them in the target hlslc_dependencies.

find_package(SPIRV-Headers REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

if(TARGET SPIRV-Tools-static)
  set(hlslc_spirv_tools SPIRV-Tools-static)
elseif(TARGET SPIRV-Tools)
  set(hlslc_spirv_tools SPIRV-Tools)
else()
  set(hlslc_spirv_tools SPIRV-Tools-shared)
endif()

add_library(hlslc_dependencies INTERFACE)
target_link_libraries(hlslc_dependencies INTERFACE SPIRV-Headers::SPIRV-Headers ${hlslc_spirv_tools}
                                                   nlohmann_json::nlohmann_json)

# Only {fmt}'s headers are used: support/format.cpp compiles its code, once.
target_include_directories(hlslc_dependencies SYSTEM INTERFACE
                           $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
