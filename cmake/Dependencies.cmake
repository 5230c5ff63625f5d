# Finds the libraries that the compiler needs, and gathers them in the target hlslc_dependencies.

find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)
find_path(HLSLC_XXHASH_FOLDER xxhash.h REQUIRED)

include(${CMAKE_CURRENT_LIST_DIR}/SpirvTools.cmake)

add_library(hlslc_dependencies INTERFACE)
target_link_libraries(hlslc_dependencies INTERFACE ${hlslc_spirv_headers} ${hlslc_spirv_tools}
                                                   nlohmann_json::nlohmann_json Threads::Threads)

# Only the headers of xxHash and {fmt} are used: tools/cook/digest.cpp and support/format.cpp compile their code.
target_include_directories(hlslc_dependencies SYSTEM INTERFACE ${HLSLC_XXHASH_FOLDER}
                           $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
