# Asks find_package for many versions of release 0.2.0, and holds the vcpkg port to the headers' VERSION.
cmake_minimum_required(VERSION 3.25)

set(PROJECT_VERSION 0.2.0)
configure_file(${SOURCE}/cmake/tactica-config-version.cmake.in ${WORK}/tactica-config-version.cmake @ONLY)
file(WRITE ${WORK}/tactica-config.cmake "")

function(expect answer)
    foreach(request IN LISTS ARGN)
        separate_arguments(request)
        unset(tactica_DIR CACHE)
        find_package(tactica ${request} CONFIG QUIET PATHS ${WORK} NO_DEFAULT_PATH)
        if(NOT tactica_FOUND EQUAL answer)
            message(SEND_ERROR "a request for '${request}' gave ${tactica_FOUND}, not ${answer}")
        endif()
    endforeach()
endfunction()

# The first asks for no version.
expect(1 QUIET 0 0.1 0.1.0 0.2 0.2.0 "0.2 EXACT" 0.1...0.2 0.0...<0.3)
expect(0 0.0 0.0.9 0.2.1 0.3 1 1.0 "0.1 EXACT" 0.1...<0.2 0.1...0.1.9 0.3...1)

file(READ ${SOURCE}/cmake/vcpkg/tactica/vcpkg.json port)
string(JSON port_version GET ${port} version)
if(NOT port_version STREQUAL VERSION)
    message(SEND_ERROR "the vcpkg port has version ${port_version}, and the headers ${VERSION}")
endif()
