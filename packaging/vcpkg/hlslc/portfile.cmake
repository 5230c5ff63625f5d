# An overlay port, which builds the sources that it is part of: vcpkg install hlslc --overlay-ports=packaging/vcpkg
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# A source archive has the generated parser and scanner. A checkout also needs re2c on the path.
if(NOT EXISTS "${SOURCE_PATH}/grammar/generated")
  vcpkg_find_acquire_program(BISON)
  set(grammar_options "-DBISON_EXECUTABLE=${BISON}")
endif()

# hlslc::static and hlslc::shared are both built, whatever the triplet's linkage.
set(VCPKG_POLICY_DLLS_IN_STATIC_LIBRARY enabled)
# The stand-in for DXC's library stays in lib/hlslc, where it cannot shadow the directx-dxc port's.
set(VCPKG_POLICY_ALLOW_DLLS_IN_LIB enabled)

vcpkg_cmake_configure(
  SOURCE_PATH "${SOURCE_PATH}"
  OPTIONS -DHLSLC_BUILD_TESTS=OFF -DHLSLC_SYSTEM_SPIRV_TOOLS=ON -DHLSLC_PROFILE_GUIDED=OFF -DHLSLC_STATIC_CLI=OFF
          ${grammar_options})
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/hlslc)
vcpkg_fixup_pkgconfig()
vcpkg_copy_tools(TOOL_NAMES hlslc AUTO_CLEAN)

file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE" "${SOURCE_PATH}/THIRD-PARTY-NOTICES")
