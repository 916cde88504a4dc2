# Under C++17, each public header in INCLUDE must stop COMPILER with one error, which says what to do.

file(GLOB_RECURSE headers RELATIVE ${INCLUDE} ${INCLUDE}/*.hpp)
list(FILTER headers EXCLUDE REGEX "/(compiled|detail)/")
if(NOT headers)
    message(FATAL_ERROR "no headers under ${INCLUDE}")
endif()
foreach(header IN LISTS headers)
    execute_process(COMMAND ${COMPILER} -std=c++17 -fsyntax-only -I${INCLUDE} -xc++ ${INCLUDE}/${header} ERROR_VARIABLE output)
    string(REGEX MATCHALL "error: [^\n;]*" errors "${output}")
    if(NOT errors MATCHES "^error: '?Tactica needs C\\+\\+20[^;]*$")
        message(SEND_ERROR "${header} gave:\n${output}")
    endif()
endforeach()
