include(GNUInstallDirs)

install(TARGETS tactica tactica_lockstep EXPORT tactica-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/tactica DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tactica)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tactica)

set(config_directory ${CMAKE_INSTALL_DATADIR}/cmake/tactica)
configure_file(cmake/tactica-config-version.cmake.in tactica-config-version.cmake @ONLY)
install(EXPORT tactica-targets NAMESPACE tactica:: DESTINATION ${config_directory})
install(FILES cmake/tactica-config.cmake cmake/lockstep_flags.cmake
              ${PROJECT_BINARY_DIR}/tactica-config-version.cmake
        DESTINATION ${config_directory})
install(DIRECTORY cmake/compiled DESTINATION ${config_directory})

# A relative path lets the installed tree be moved.
file(RELATIVE_PATH headers_from_pkgconfig ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name IN ITEMS tactica tactica-lockstep)
    configure_file(cmake/pkgconfig/${name}.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME tactica-${PROJECT_VERSION})
    include(CPack)
endif()
