include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_directory ${CMAKE_INSTALL_DATADIR}/cmake/tactica)
install(TARGETS tactica tactica_lockstep EXPORT tactica-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/tactica DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT tactica-targets NAMESPACE tactica:: DESTINATION ${config_directory})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/tactica-config-version.cmake
                                 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/tactica-config.cmake cmake/lockstep_flags.cmake
              ${PROJECT_BINARY_DIR}/tactica-config-version.cmake
        DESTINATION ${config_directory})
install(DIRECTORY cmake/compiled DESTINATION ${config_directory})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tactica)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME tactica-${PROJECT_VERSION})
    include(CPack)
endif()
