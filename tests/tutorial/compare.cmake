# Runs PROGRAM, and compares what it prints with the tutorial. With REFRESH, it writes that into the page instead.

cmake_minimum_required(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/blocks.cmake)

execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "\n+$" "\n" output "${output}")
cmake_path(GET PROGRAM STEM name)
split_tutorial_at("output of ${name}")
if(REFRESH)
    file(WRITE ${tutorial_page} "${before}${output}${after}")
elseif(NOT output STREQUAL block)
    message(NOTICE "The tutorial says:\n${block}\nbut ${name} prints:\n${output}")
    message(FATAL_ERROR "if the program is right, build the target refresh_tutorial")
endif()
