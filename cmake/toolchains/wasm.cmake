# Debian's Emscripten needs Debian's node modules, and predates node's own fetch.
set(CMAKE_CROSSCOMPILING_EMULATOR node --no-experimental-fetch)
set(CMAKE_EXE_LINKER_FLAGS_INIT -sALLOW_MEMORY_GROWTH)
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
