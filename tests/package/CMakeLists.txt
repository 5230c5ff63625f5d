# A project of someone else's that uses hlslc, from an installed package or, given HLSLC_GIT_URL, from source.
cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

if(HLSLC_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(hlslc GIT_REPOSITORY ${HLSLC_GIT_URL} GIT_TAG ${HLSLC_GIT_TAG})
  FetchContent_MakeAvailable(hlslc)
else()
  find_package(hlslc 0.1 REQUIRED)
endif()

find_package(Threads REQUIRED)

foreach(kind static shared)
  add_executable(${kind}_client client.c)
  target_link_libraries(${kind}_client PRIVATE hlslc::${kind} Threads::Threads)
  hlslc_add_shaders(${kind}_client PROFILE ps_6_0 SOURCES tint.hlsl ENTRY shade DEFINES SCALE=2 OPTIONS -WX EMBED)
endforeach()

hlslc_add_shaders(loose PROFILE ps_6_0 SOURCES tint.hlsl ENTRY shade DEFINES SCALE=2)
