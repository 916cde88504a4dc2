# The playground is a project of its own, which takes Tactica in as a game for the web would.
# `cmake/dev.sh playground` builds it.
cmake_minimum_required(VERSION 3.25...4.0)

if(TARGET tactica)
    return() # Tactica's own builds leave it out.
endif()

project(playground LANGUAGES CXX)
file(REAL_PATH ../.. root)
find_program(PLAYGROUND_NODE NAMES node nodejs REQUIRED)
find_program(PLAYGROUND_CHROMIUM NAMES chromium chromium-browser google-chrome REQUIRED)

# Emscripten must see GLM without the host's other headers.
find_path(PLAYGROUND_GLM glm/vec2.hpp PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(packages ${PROJECT_BINARY_DIR}/packages)
file(COPY ${PLAYGROUND_GLM}/glm DESTINATION ${packages})
add_library(glm::glm INTERFACE IMPORTED)
target_include_directories(glm::glm INTERFACE ${packages})

add_subdirectory(${root} tactica)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(scenes ${sources})
target_include_directories(scenes PRIVATE ${root})
target_link_libraries(scenes PRIVATE tactica::compiled_lockstep)
target_compile_options(scenes PRIVATE -Wall -Wextra -Wconversion -Wshadow)
# One script that holds the WebAssembly. Linking at -O1 leaves out Binaryen's optimiser, which is slow.
target_link_options(scenes PRIVATE -O1 -Wl,--strip-all --no-entry -sSINGLE_FILE -sMODULARIZE -sEXPORT_NAME=loadScenes
    -sENVIRONMENT=web -sFILESYSTEM=0 -sWASM_BIGINT -sEXPORTED_RUNTIME_METHODS=UTF8ToString)

set(page ${PROJECT_BINARY_DIR}/playground.html)
file(GLOB page_parts CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT ${page} DEPENDS scenes ${page_parts}
    COMMAND ${CMAKE_COMMAND} -DSCENES=$<TARGET_FILE:scenes> -DPAGE=${page} -P ${PROJECT_SOURCE_DIR}/page/join.cmake
    VERBATIM)
add_custom_target(page ALL DEPENDS ${page})

# The arguments after the page are a command that compiles the C++ which the page offers.
enable_testing()
add_test(NAME playground_in_browser
         COMMAND ${PLAYGROUND_NODE} ${root}/tests/examples/browser/playground.js ${PLAYGROUND_CHROMIUM} ${page}
                 ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -Wall -Wextra -Wconversion -Werror -DTACTICA_COMPILED
                 -isystem ${root}/include -isystem ${packages})
