add_test(NAME modules_are_independent
         COMMAND ${CMAKE_COMMAND} -DINCLUDE=${PROJECT_SOURCE_DIR}/include -P ${CMAKE_CURRENT_SOURCE_DIR}/independence.cmake)

set(tangled ${CMAKE_CURRENT_BINARY_DIR}/tangled)
file(CONFIGURE OUTPUT ${tangled}/tactica/boids/flock.hpp CONTENT "#include <tactica/gravity.hpp>\n")
add_test(NAME tangled_modules_are_noticed
         COMMAND ${CMAKE_COMMAND} -DINCLUDE=${tangled} -P ${CMAKE_CURRENT_SOURCE_DIR}/independence.cmake)
set_tests_properties(tangled_modules_are_noticed PROPERTIES PASS_REGULAR_EXPRESSION "flock.hpp must not have")

add_test(NAME package_versions
         COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/versions
                 -DVERSION=${PROJECT_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/versions.cmake)
if(NOT MSVC)
    add_test(NAME cxx17_is_explained
             COMMAND ${CMAKE_COMMAND} -DINCLUDE=${PROJECT_SOURCE_DIR}/include -DCOMPILER=${CMAKE_CXX_COMPILER}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/old_standard.cmake)
endif()

tactica_glm_directory(glm_directory)
set(ways fetch_content find_package archive)
if(NOT MSVC)
    list(APPEND ways bare_include)
endif()
foreach(way IN LISTS ways)
    add_test(NAME consumer_${way}
             COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${way}
                     -DCOMPILER=${CMAKE_CXX_COMPILER} -DGENERATOR=${CMAKE_GENERATOR} -DGLM_INCLUDE=${glm_directory}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/consume.cmake)
endforeach()

if(UNIX)
    add_test(NAME without_optional_packages
             COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/without_packages
                     -DCOMPILER=${CMAKE_CXX_COMPILER} -DGENERATOR=${CMAKE_GENERATOR} -DGLM_INCLUDE=${glm_directory}
                     -DJSON_INCLUDE=${TACTICA_json_INCLUDE} -P ${CMAKE_CURRENT_SOURCE_DIR}/without_packages.cmake)
    # The longest test starts first.
    set_tests_properties(without_optional_packages PROPERTIES COST 100 ENVIRONMENT CMAKE_BUILD_PARALLEL_LEVEL=1)
else()
    tactica_skip_test(without_optional_packages "it needs a Unix system")
endif()
