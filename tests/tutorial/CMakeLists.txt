# Saves the files of docs/tutorial.md as its reader would, and builds them with the page's own CMakeLists.txt. Each
# program must print what the page says. The target refresh_tutorial writes their output into the page.

if(TACTICA_HEADER_ONLY)
    tactica_skip_test(tutorial "it links the compiled library")
    return()
endif()

include(blocks.cmake)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tutorial_page})
set(game ${CMAKE_CURRENT_BINARY_DIR}/game)
file(READ ${tutorial_page} page)
string(REGEX MATCHALL "title=\"[A-Za-z_]+\\.[a-z]+\"" files "${page}")
list(TRANSFORM files REPLACE "title=\"(.*)\"" "\\1")
foreach(file IN LISTS files)
    split_tutorial_at(${file})
    file(CONFIGURE OUTPUT ${game}/${file} CONTENT "@block@" @ONLY)
endforeach()

# The reader's copy of Tactica is empty, since this build already has its targets.
file(CONFIGURE OUTPUT ${game}/tactica/CMakeLists.txt CONTENT "")
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
add_subdirectory(${game} build)

set(refresh "")
list(FILTER files INCLUDE REGEX "\\.cpp$")
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    target_link_libraries(${name} PRIVATE tactica_settings)
    target_compile_options(${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0 -Werror=unused-result>)
    set(run ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}>)
    add_test(NAME tutorial_${name} COMMAND ${run} -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
    list(APPEND refresh COMMAND ${run} -DREFRESH=ON -P ${CMAKE_CURRENT_SOURCE_DIR}/compare.cmake)
endforeach()
add_custom_target(refresh_tutorial ${refresh} VERBATIM)

# The README's program must print what the sentence before it says.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md)
file(READ ${PROJECT_SOURCE_DIR}/README.md page)
if(NOT page MATCHES "prints `([^`]+)`[^`]*```cpp\n([^`]+)```")
    message(FATAL_ERROR "README.md has no program, or does not say what it prints")
endif()
set(expected "${CMAKE_MATCH_1}")
file(CONFIGURE OUTPUT readme.cpp CONTENT "@CMAKE_MATCH_2@" @ONLY)
add_executable(readme_program ${CMAKE_CURRENT_BINARY_DIR}/readme.cpp)
target_link_libraries(readme_program PRIVATE tactica::compiled_lockstep)
target_compile_options(readme_program PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
add_test(NAME readme_program COMMAND readme_program)
set_tests_properties(readme_program PROPERTIES PASS_REGULAR_EXPRESSION "${expected}" TIMEOUT 60)
