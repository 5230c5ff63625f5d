# Finds the libraries that the compiler needs, and gathers them in the target hlslc_dependencies.

find_package(Threads REQUIRED)
include(${CMAKE_CURRENT_LIST_DIR}/SpirvTools.cmake)

add_library(hlslc_dependencies INTERFACE)
target_link_libraries(hlslc_dependencies INTERFACE ${hlslc_spirv_headers} ${hlslc_spirv_tools} Threads::Threads
                                                   ${CMAKE_DL_LIBS})

# Only the headers of the other libraries are used: support/digest.cpp and support/format.cpp compile their code.
if(HLSLC_HOST_HEADERS)
  # So a cross build can borrow the build machine's. They are copied, to keep its other headers out of sight.
  set(hlslc_borrowed fmt nlohmann xxhash.h)
  list(TRANSFORM hlslc_borrowed PREPEND ${HLSLC_HOST_HEADERS}/)
  file(COPY ${hlslc_borrowed} DESTINATION ${PROJECT_BINARY_DIR}/borrowed)
  target_include_directories(hlslc_dependencies SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/borrowed)
else()
  find_package(fmt REQUIRED)
  find_package(nlohmann_json 3.11 REQUIRED)
  find_path(HLSLC_XXHASH_FOLDER xxhash.h REQUIRED)
  target_link_libraries(hlslc_dependencies INTERFACE nlohmann_json::nlohmann_json)
  target_include_directories(hlslc_dependencies SYSTEM INTERFACE ${HLSLC_XXHASH_FOLDER}
                             $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
endif()
