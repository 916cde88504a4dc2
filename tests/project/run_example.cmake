# Runs PROGRAM with ARGUMENTS as a user would: asking for help, with mistakes, and for real.

function(expect status pattern)
    execute_process(COMMAND ${PROGRAM} ${ARGUMENTS} ${ARGN}
                    RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT result STREQUAL status OR NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "'${ARGN}' should exit with ${status} and print '${pattern}', but gave ${result}:\n${output}")
    endif()
endfunction()

expect(0 "--seed" --help)
expect(2 "--no-such-flag" --no-such-flag)
expect(2 "--seed.*twelve" --seed twelve)
expect(2 "--seed needs a value" --seed)

file(REMOVE ${REPLAY})
expect(0 "Wrote " --out ${REPLAY})
file(SIZE ${REPLAY} size)
if(size GREATER 5000000)
    message(FATAL_ERROR "the replay takes ${size} bytes, more than 5 MB")
endif()
