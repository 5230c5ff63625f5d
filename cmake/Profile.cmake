# Profile-guided optimisation. A second, instrumented hlslc is built in <build>/training and run on shaders/, and the
# counts that it writes guide the real build. They are gathered once, so a function that is edited afterwards has no
# profile until that folder is removed.

set(hlslc_can_train OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND
   CMAKE_HOST_UNIX AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize|--coverage|-fprofile")
  set(hlslc_can_train ON)
endif()
include(CMakeDependentOption)
cmake_dependent_option(HLSLC_PROFILE_GUIDED "Optimise with counts from compiling shaders/" ON hlslc_can_train OFF)

# Both builds must name their counts alike, but by default GCC derives the names from absolute paths.
set(hlslc_profile_naming -fprofile-prefix-path=${PROJECT_BINARY_DIR} --param=profile-func-internal-id=1)

# Only `target` uses the profile. `rest` is the library with the other sources, which training builds at -O0.
function(hlslc_optimise_by_profile target rest)
  if(HLSLC_WRITE_PROFILE_TO)
    target_compile_options(${target} PRIVATE -fprofile-generate=${HLSLC_WRITE_PROFILE_TO} ${hlslc_profile_naming})
    target_compile_options(${rest} PRIVATE -O0)
    target_link_options(${rest} INTERFACE -fprofile-generate)
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  elseif(HLSLC_PROFILE_GUIDED)
    include(ExternalProject)
    set(folder ${PROJECT_BINARY_DIR}/training)
    ExternalProject_Add(hlslc_training
      SOURCE_DIR ${PROJECT_SOURCE_DIR} PREFIX ${folder} BINARY_DIR ${folder}/build
      CMAKE_CACHE_ARGS
        -DCMAKE_BUILD_TYPE:STRING=Release -DCMAKE_CXX_COMPILER:FILEPATH=${CMAKE_CXX_COMPILER}
        -DCMAKE_CXX_FLAGS:STRING=${CMAKE_CXX_FLAGS} -DCMAKE_CXX_FLAGS_RELEASE:STRING=${CMAKE_CXX_FLAGS_RELEASE}
        -DCMAKE_TOOLCHAIN_FILE:FILEPATH=${CMAKE_TOOLCHAIN_FILE} "-DCMAKE_PREFIX_PATH:STRING=${CMAKE_PREFIX_PATH}"
        -DHLSLC_UNITY_BUILD:BOOL=${HLSLC_UNITY_BUILD} -DHLSLC_STATIC_CLI:BOOL=${HLSLC_STATIC_CLI}
        -DHLSLC_SYSTEM_SPIRV_TOOLS:BOOL=${HLSLC_SYSTEM_SPIRV_TOOLS} -DHLSLC_SPIRV_TOOLS_DIR:PATH=${hlslc_spirv_folder}
        -DHLSLC_SPIRV_TOOLS_SOURCES:PATH=${HLSLC_SPIRV_TOOLS_SOURCES}
        -DHLSLC_BUILD_TESTS:BOOL=OFF -DHLSLC_INSTALL:BOOL=OFF -DHLSLC_WRITE_PROFILE_TO:PATH=${folder}/counts
      BUILD_COMMAND ${CMAKE_COMMAND} --build . --target hlslc
      INSTALL_COMMAND ${CMAKE_COMMAND} -DHLSLC=${folder}/build/hlslc -DFOLDER=${folder}
                      -P ${PROJECT_SOURCE_DIR}/cmake/Train.cmake
      USES_TERMINAL_BUILD ON)
    add_dependencies(${target} hlslc_training)
    # After an edit, old counts may fall to another function, and without the correction that is an error.
    target_compile_options(${target} PRIVATE -fprofile-use=${folder}/counts ${hlslc_profile_naming} -fprofile-correction
                                             -Wno-missing-profile -Wno-coverage-mismatch)
    # ccache would not notice new counts.
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "")
  endif()
endfunction()
