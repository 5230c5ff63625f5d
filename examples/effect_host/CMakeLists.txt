# Builds against an installed hlslc:
#
#   cmake -S examples/effect_host -B build/effect_host && cmake --build build/effect_host

cmake_minimum_required(VERSION 3.25)
project(effect_host LANGUAGES CXX)

find_package(hlslc REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(effect_host main.cpp effect.cpp gpu.cpp player.cpp)
target_compile_features(effect_host PRIVATE cxx_std_20)
target_link_libraries(effect_host PRIVATE hlslc::shared nlohmann_json::nlohmann_json Vulkan::Vulkan)
