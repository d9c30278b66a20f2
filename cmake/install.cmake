# Installs the header, the library, and the files that find_package and pkg-config read.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/perfcore")

install(FILES perfcore.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/perfcore")

install(TARGETS perfcore EXPORT perfcore)
if(PERFCORE_BUILD_LIBRARY)
  install(TARGETS perfcore_compiled perfcore_shared EXPORT perfcore)
  file(RELATIVE_PATH include_from_library_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/perfcore-compiled.pc.in perfcore-compiled.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/perfcore-compiled.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
install(EXPORT perfcore NAMESPACE perfcore:: FILE perfcore-config.cmake DESTINATION "${package_dir}")
# A project that asks for 1.0 gets a later release too: CHANGELOG.md has what it may have to change.
write_basic_package_version_file(perfcore-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/perfcore-config-version.cmake" DESTINATION "${package_dir}")

# Relative to the .pc file, so that `cmake --install --prefix` and a moved prefix both work.
file(RELATIVE_PATH include_from_pc "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/perfcore.pc.in perfcore.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/perfcore.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
