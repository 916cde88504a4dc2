# The replay page is compiled in, so that an example runs from anywhere.
set(page_files support/replay.html support/replay.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
file(READ support/replay.html replay_html)
file(READ support/replay.js replay_js)
file(CONFIGURE OUTPUT replay_page.hpp @ONLY CONTENT [[
#pragma once
inline constexpr const char* replay_html = R"page(@replay_html@)page";
inline constexpr const char* replay_js = R"page(@replay_js@)page";
]])

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(tactica_example_support STATIC ${support_sources})
target_link_libraries(tactica_example_support PUBLIC tactica_development)
target_include_directories(tactica_example_support PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# An example's picture in the demo's index is docs/images/NAME.png, or else that of the module's page.
set(picture_of_battle combat)
set(picture_of_crowd avoidance)
set(picture_of_dogfight boids)
set(picture_of_march formation)
set(picture_of_paths maps)
set(picture_of_turret intercept)
set(picture_of_xor neat)
file(COPY ${PROJECT_SOURCE_DIR}/docs/images DESTINATION ${PROJECT_BINARY_DIR})

# Builds the example NAME, tests it, and puts its replay in the demo.
#   ABOUT  a sentence for the demo's index
#   DEMO   its arguments in the demo
#   TEST   its arguments as a test
#   SOURCES and LIBRARIES as for tactica_add_program
function(tactica_add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "ABOUT" "DEMO;TEST;SOURCES;LIBRARIES")
    tactica_add_program(${name} TEST example_${name} SOURCES ${ARG_SOURCES} LIBRARIES tactica_example_support ${ARG_LIBRARIES})
    if(NOT TARGET ${name})
        return()
    endif()
    add_test(NAME example_${name}
             COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> "-DARGUMENTS=${ARG_TEST}"
                     -DREPLAY=${CMAKE_CURRENT_BINARY_DIR}/${name}.html
                     -P ${PROJECT_SOURCE_DIR}/tests/project/run_example.cmake)
    set_property(GLOBAL APPEND PROPERTY tactica_demo_commands
                 COMMAND ${name} ${ARG_DEMO} --out ${PROJECT_BINARY_DIR}/${name}.html)
    set(picture ${name})
    if(DEFINED picture_of_${name})
        set(picture ${picture_of_${name}})
    endif()
    set_property(GLOBAL APPEND_STRING PROPERTY tactica_demo_links
                 "<a class=\"card\" href=\"${name}.html\"><img src=\"images/${picture}.png\" alt=\"\">\
<h2>${name}</h2><p>${ARG_ABOUT}</p></a>\n")
endfunction()

tactica_add_subfolders()

get_property(demo_commands GLOBAL PROPERTY tactica_demo_commands)
get_property(demo_links GLOBAL PROPERTY tactica_demo_links)
configure_file(support/index.html ${PROJECT_BINARY_DIR}/index.html @ONLY)
add_custom_target(demo ${demo_commands}
                  COMMAND ${CMAKE_COMMAND} -E echo "Open ${PROJECT_BINARY_DIR}/index.html"
                  USES_TERMINAL VERBATIM)
