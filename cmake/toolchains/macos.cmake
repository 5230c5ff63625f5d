# Cross-compiles for macOS on Apple silicon with Zig, which must be on the path, and LLVM's binary tools.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 22)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos.13.0)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos.13.0)
find_program(CMAKE_AR llvm-ar REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib REQUIRED)
find_program(CMAKE_INSTALL_NAME_TOOL NAMES llvm-install-name-tool llvm-install-name-tool-14 REQUIRED)
# Zig strips as it links. A later strip would break the signature that macOS requires.
set(CMAKE_STRIP "" CACHE FILEPATH "")
set(CMAKE_EXE_LINKER_FLAGS_INIT -s)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -s)
# Unlike other compilers, Zig adds debug information and UBSan unless told not to.
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined")
set(CMAKE_CXX_FLAGS_INIT "-g0 -fno-sanitize=undefined")
set(HLSLC_HOST_HEADERS /usr/include)
