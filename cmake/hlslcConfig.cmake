# find_package(hlslc) gives hlslc::hlslc, hlslc::shared, hlslc::static and hlslc_add_shaders().

# Only hlslc::static needs SPIRV-Tools, and only if it was built with the system's copy.
find_package(SPIRV-Tools QUIET)

include(${CMAKE_CURRENT_LIST_DIR}/hlslcTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/hlslcAddShaders.cmake)
