# A test for each way to get Tactica as a package. It shows as skipped without its programs.

tactica_glm_directory(glm_directory)
set(managers ${PROJECT_SOURCE_DIR}/build/package-managers)
foreach(needs IN ITEMS "pkg_config;pkg-config" "meson;meson;ninja;pkg-config" "conan;${managers}/bin/conan;pkg-config"
                       "vcpkg;${managers}/bin/vcpkg;ninja;pkg-config")
    list(POP_FRONT needs way)
    tactica_add_test_if_possible(${way} NEEDS ${needs}
        RUN ${CMAKE_COMMAND} -DWAY=${way} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${PROJECT_BINARY_DIR}/${way}
            -DVERSION=${PROJECT_VERSION} -DMANAGERS=${managers} -DCOMPILER=${CMAKE_CXX_COMPILER}
            -DGLM_INCLUDE=${glm_directory} -P ${CMAKE_CURRENT_LIST_DIR}/run.cmake)
endforeach()
