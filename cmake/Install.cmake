# `cmake --install`, the files for find_package and pkg-config, and CPack's archives.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set_target_properties(hlslc_core PROPERTIES EXPORT_NAME core)
set_target_properties(hlslc_static PROPERTIES EXPORT_NAME static)
set_target_properties(hlslc_shared PROPERTIES EXPORT_NAME shared)
install(TARGETS hlslc hlslc_core EXPORT hlslc)
install(TARGETS hlslc_static hlslc_shared EXPORT hlslc INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/hlslc TYPE INCLUDE)
install(FILES docs/hlslc.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES bazel/hlslc.bzl DESTINATION ${CMAKE_INSTALL_DATADIR}/hlslc)
install(DIRECTORY docs/ TYPE DOC PATTERN hlslc.1 EXCLUDE)
install(FILES CHANGELOG.md LICENSE THIRD-PARTY-NOTICES TYPE DOC)
if(HLSLC_STATIC_CLI AND HLSLC_CAN_LINK_STATIC AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  install(FILES packaging/LICENSE.glibc TYPE DOC)
endif()

# The static library's clients link SPIRV-Tools too.
if(hlslc_spirv_prefix)
  install(FILES ${hlslc_spirv_prefix}/lib/${hlslc_spirv_archive} TYPE LIB)
  set(hlslc_installed_validator $<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/${hlslc_spirv_archive})
  set(hlslc_pc_validator hlslc-spirv-tools)
else()
  set(hlslc_installed_validator ${hlslc_spirv_tools})
  set(hlslc_pc_validator SPIRV-Tools)
endif()
target_link_libraries(hlslc_core INTERFACE $<INSTALL_INTERFACE:${hlslc_installed_validator}>)

# In a folder of its own, so that it never shadows an installed DXC.
set(hlslc_private_folder ${CMAKE_INSTALL_LIBDIR}/hlslc)
install(TARGETS hlslc_dxcompiler LIBRARY DESTINATION ${hlslc_private_folder} RUNTIME DESTINATION ${hlslc_private_folder}
                                 ARCHIVE DESTINATION ${hlslc_private_folder})

set(hlslc_cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hlslc)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/hlslcConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT hlslc NAMESPACE hlslc:: FILE hlslcTargets.cmake DESTINATION ${hlslc_cmake_folder})
install(FILES cmake/hlslcConfig.cmake cmake/hlslcAddShaders.cmake cmake/hlslcAsShaderMake.cmake
              ${PROJECT_BINARY_DIR}/package/hlslcConfigVersion.cmake
        DESTINATION ${hlslc_cmake_folder})

# Paths in hlslc.pc are relative to that file, so that an unpacked tarball works anywhere.
file(RELATIVE_PATH hlslc_pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/hlslc.pc.in package/hlslc.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/hlslc.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(EXISTS /etc/debian_version AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_PACKAGE_CONTACT "The hlslc project")
  set(CPACK_PACKAGE_VENDOR "The hlslc project")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
