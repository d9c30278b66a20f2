# Installs the header, and the files that find_package and pkg-config read.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/perfcore")

install(FILES perfcore.hpp DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/perfcore")

install(TARGETS perfcore EXPORT perfcore)
install(EXPORT perfcore NAMESPACE perfcore:: FILE perfcore-config.cmake DESTINATION "${package_dir}")
write_basic_package_version_file(perfcore-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES "${PROJECT_BINARY_DIR}/perfcore-config-version.cmake" DESTINATION "${package_dir}")

# Relative to the .pc file, so that `cmake --install --prefix` and a moved prefix both work.
file(RELATIVE_PATH include_from_pc "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/perfcore.pc.in perfcore.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/perfcore.pc" DESTINATION "${CMAKE_INSTALL_DATADIR}/pkgconfig")
