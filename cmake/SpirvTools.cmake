# Provides SPIRV-Tools and SPIRV-Headers: the system's, or a copy that is fetched and built while configuring.
# Sets hlslc_spirv_tools and hlslc_spirv_headers to their targets. docs/building.md explains the choice.

set(hlslc_debian_release "")
if(EXISTS /etc/debian_version)
  file(STRINGS /etc/debian_version hlslc_debian_release REGEX "^1[23]\\.")
endif()
if(hlslc_debian_release)
  set(hlslc_prefer_system OFF)
else()
  set(hlslc_prefer_system ON)
endif()
option(HLSLC_SYSTEM_SPIRV_TOOLS "Link the system's SPIRV-Tools instead of building Debian 13's" ${hlslc_prefer_system})
set(HLSLC_SPIRV_TOOLS_SOURCES "" CACHE PATH "Build this SPIRV-Tools tree, which has external/spirv-headers")
set(HLSLC_SPIRV_TOOLS_DIR "$ENV{HLSLC_SPIRV_TOOLS_DIR}" CACHE PATH "Where to build SPIRV-Tools")

# Runs a command in silence, or stops with what it printed.
function(hlslc_run_step folder)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${folder} RESULT_VARIABLE status
                  OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " command)
    message(NOTICE "${command}: ${status}\n${log}")
    message(FATAL_ERROR "SPIRV-Tools could not be fetched and built. Name a source tree with "
                        "-DHLSLC_SPIRV_TOOLS_SOURCES, or use the system's with -DHLSLC_SYSTEM_SPIRV_TOOLS=ON.")
  endif()
endfunction()

# Downloads Debian 13's source archives to FOLDER. They come from the mirror that apt already uses, and apt checks their
# signature. Its lists are kept in FOLDER, so the system's stay as they are and root is not needed.
function(hlslc_fetch_spirv_tools folder)
  execute_process(COMMAND apt-get indextargets --no-release-info --format "$(RELEASE) $(REPO_URI)" "Component: main"
                  OUTPUT_VARIABLE mirrors)
  string(REPLACE "\n" ";" mirrors "${mirrors}")
  list(FILTER mirrors INCLUDE REGEX "^(bookworm|trixie|(old)*stable) ")
  list(TRANSFORM mirrors REPLACE "^[a-z]+ (.*)"
       "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] \\1 trixie main\n")
  list(REMOVE_DUPLICATES mirrors)
  file(WRITE ${folder}/sources.list "" ${mirrors})
  file(MAKE_DIRECTORY ${folder}/lists/partial)
  # A configuration file, unlike an option, can drop the hooks that the system runs after an update.
  file(WRITE ${folder}/apt.conf "#clear APT::Update;\nAPT::Default-Release \"\";\nDir::Cache \"${folder}\";\n"
       "Dir::Etc::SourceList \"${folder}/sources.list\";\nDir::Etc::SourceParts \"-\";\n"
       "Dir::State::Lists \"${folder}/lists\";\n")
  # This fails if one of the mirrors is not Debian's, which matters only if the next command fails too.
  execute_process(COMMAND apt-get -c ${folder}/apt.conf -qq update)
  hlslc_run_step(${folder} apt-get -c ${folder}/apt.conf source --tar-only spirv-tools spirv-headers)
endfunction()

# Unpacks them in FOLDER/sources. The archives are kept for the builds for other platforms.
function(hlslc_unpack_spirv_tools folder)
  set(archives ${hlslc_spirv_folder}/archives)
  if(NOT EXISTS ${archives})
    hlslc_fetch_spirv_tools(${folder})
    file(GLOB fetched ${folder}/*.orig.tar.*z)
    file(COPY ${fetched} DESTINATION ${folder}/archives)
    file(RENAME ${folder}/archives ${archives})
  endif()
  set(packages spirv-tools spirv-headers)
  set(destinations sources sources/external/spirv-headers)
  foreach(package destination IN ZIP_LISTS packages destinations)
    file(GLOB archive ${archives}/${package}_*.orig.tar.*z)
    file(MAKE_DIRECTORY ${folder}/${destination})
    hlslc_run_step(${folder}/${destination} tar -xf ${archive} --strip-components=1)
  endforeach()
endfunction()

# Leaves the library and the headers in `prefix`.
function(hlslc_build_spirv_tools prefix flags)
  set(work ${prefix}.work)
  file(REMOVE_RECURSE ${work})
  file(MAKE_DIRECTORY ${work})
  message(NOTICE "hlslc: building SPIRV-Tools, once, in ${prefix}")
  if(HLSLC_SPIRV_TOOLS_SOURCES)
    set(sources -DSOURCES=${HLSLC_SPIRV_TOOLS_SOURCES})
  else()
    hlslc_unpack_spirv_tools(${work})
    set(sources -DSOURCES=${work}/sources -DIS_DEBIAN_SOURCE=ON)
  endif()
  hlslc_run_step(${work} ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/spirv-tools -B build ${sources}
                 -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DCMAKE_BUILD_TYPE=Release
                 -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_FLAGS=${flags}
                 -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}
                 -DCMAKE_MSVC_RUNTIME_LIBRARY=${CMAKE_MSVC_RUNTIME_LIBRARY})
  set(jobs $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  if(NOT jobs)
    cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
  endif()
  # Left alone, SPIRV-Tools would record the time, or the commit of whatever repository it is built inside.
  hlslc_run_step(${work} ${CMAKE_COMMAND} -E env FORCED_BUILD_VERSION_DESCRIPTION=hlslc
                 ${CMAKE_COMMAND} --build build --config Release --parallel ${jobs})
  hlslc_run_step(${work} ${CMAKE_COMMAND} -E env --unset=DESTDIR
                 ${CMAKE_COMMAND} --install build --config Release --prefix installed)
  file(RENAME ${work}/installed ${prefix})
  file(REMOVE_RECURSE ${work})
endfunction()

if(HLSLC_SYSTEM_SPIRV_TOOLS AND NOT HLSLC_SPIRV_TOOLS_SOURCES)
  find_package(SPIRV-Headers REQUIRED)
  find_package(SPIRV-Tools REQUIRED)
  set(hlslc_spirv_headers SPIRV-Headers::SPIRV-Headers)
  if(TARGET SPIRV-Tools-static)
    set(hlslc_spirv_tools SPIRV-Tools-static)
  elseif(TARGET SPIRV-Tools)
    set(hlslc_spirv_tools SPIRV-Tools)
  else()
    set(hlslc_spirv_tools SPIRV-Tools-shared)
  endif()
  return()
endif()

set(hlslc_spirv_folder ${HLSLC_SPIRV_TOOLS_DIR})
if(NOT hlslc_spirv_folder)
  set(hlslc_spirv_folder ${PROJECT_BINARY_DIR}/spirv-tools)
endif()

# Only the flags that choose an ABI are passed on, so that debug and sanitizer builds share one optimised copy.
separate_arguments(hlslc_abi_flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
list(FILTER hlslc_abi_flags INCLUDE REGEX "^(-m|-g0|-stdlib=|--target=|--sysroot=|-D_GLIBCXX_USE_CXX11_ABI|/EH)")
list(JOIN hlslc_abi_flags " " hlslc_abi_flags)

# The copy is named after what it is made from, so a change to any of that makes another.
set(hlslc_spirv_recipe "${hlslc_abi_flags} ${CMAKE_TOOLCHAIN_FILE} ${HLSLC_SPIRV_TOOLS_SOURCES}")
foreach(file IN ITEMS ${CMAKE_CURRENT_LIST_FILE} ${CMAKE_CURRENT_LIST_DIR}/spirv-tools/CMakeLists.txt
                      ${CMAKE_CURRENT_LIST_DIR}/spirv-tools/Shortcuts.cmake
                      ${CMAKE_CURRENT_LIST_DIR}/spirv-tools/containers.h)
  file(SHA1 ${file} hlslc_digest)
  string(APPEND hlslc_spirv_recipe ${hlslc_digest})
endforeach()
string(SHA1 hlslc_digest "${hlslc_spirv_recipe}")
string(SUBSTRING ${hlslc_digest} 0 12 hlslc_digest)
set(hlslc_spirv_prefix ${hlslc_spirv_folder}/${hlslc_digest})

file(LOCK ${hlslc_spirv_folder} DIRECTORY)
if(NOT EXISTS ${hlslc_spirv_prefix})
  hlslc_build_spirv_tools(${hlslc_spirv_prefix} "${hlslc_abi_flags}")
endif()
file(LOCK ${hlslc_spirv_folder} DIRECTORY RELEASE)

set(hlslc_spirv_archive ${CMAKE_STATIC_LIBRARY_PREFIX}hlslc-spirv-tools${CMAKE_STATIC_LIBRARY_SUFFIX})
add_library(hlslc_spirv_tools STATIC IMPORTED GLOBAL)
set_target_properties(hlslc_spirv_tools PROPERTIES IMPORTED_LOCATION ${hlslc_spirv_prefix}/lib/${hlslc_spirv_archive}
                                                   INTERFACE_INCLUDE_DIRECTORIES ${hlslc_spirv_prefix}/include)
# If a shared folder is removed, the next build configures again and so refills it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${hlslc_spirv_prefix}/LICENSE)
set(hlslc_spirv_tools hlslc_spirv_tools)
set(hlslc_spirv_headers hlslc_spirv_tools)
