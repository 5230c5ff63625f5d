cmake_minimum_required(VERSION 3.25)
project(hlslc VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(SPIRV-Headers REQUIRED)
find_package(SPIRV-Tools REQUIRED)
find_package(fmt REQUIRED)

file(GLOB_RECURSE hlslc_sources CONFIGURE_DEPENDS support/*.cpp ir/*.cpp frontend/*.cpp backend/*.cpp)
add_library(hlslc_core STATIC ${hlslc_sources})
target_include_directories(hlslc_core PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
target_compile_options(hlslc_core PUBLIC -Wall -Wextra -Werror -Wno-missing-field-initializers)
