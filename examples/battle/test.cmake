# Runs PROGRAM, the battle example, on maps that it writes into the working directory.

function(expect status pattern)
    execute_process(COMMAND ${PROGRAM} --out test.html ${ARGN}
                    RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT result STREQUAL status OR NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "'${ARGN}' should exit with ${status} and print '${pattern}', but gave ${result}:\n${output}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

set(fought_out "blue has 0 left|orange 0:")
string(REPEAT "......................\n" 10 rows)
set(field "type octile\nheight 10\nwidth 22\nmap\n${rows}")
file(WRITE field.map "${field}")
expect(0 "${fought_out}" --map field.map --units 8)
set(plain_output "${output}")

string(ASCII 239 187 191 byte_order_mark)
string(REPLACE "\n" "\r\n" saved_on_windows "${byte_order_mark}${field}\n\n")
file(WRITE windows.map "${saved_on_windows}")
expect(0 "${fought_out}" --map windows.map --units 8)
if(NOT output STREQUAL plain_output)
    message(FATAL_ERROR "a byte-order mark, CRLF and blank lines changed the battle:\n${output}")
endif()

file(WRITE short.map "type octile\nheight 11\nwidth 22\nmap\n${rows}")
expect(2 "ends after 10 of 11 rows" --map short.map)
expect(2 "cannot read the map missing.map" --map missing.map)
expect(2 "no piece of ground of 222 cells" --map field.map --units 111)
expect(2 "--blue-behaviour.*dance" --blue-behaviour dance)
expect(0 "a draw" --map field.map --units 1 --blue-behaviour hold --orange-behaviour hold)
expect(0 "${fought_out}" --units 12 --blue-layout circle --orange-layout line --orange-formations 3)
expect(0 "blue has 60 left and orange 0:" --scene siege)

# With identical sides, the lead stays within three standard deviations of a fair coin's.
foreach(policy IN ITEMS "focus;advance_and_hold" "relative;bounce" "leader;overrun")
    list(POP_FRONT policy selection behaviour)
    expect(0 "Blue won" --map field.map --units 6 --games 150
           --blue-selection ${selection} --blue-behaviour ${behaviour}
           --orange-selection ${selection} --orange-behaviour ${behaviour})
    string(REGEX MATCH "Blue won ([0-9]+), orange won ([0-9]+)" tally "${output}")
    math(EXPR decided "${CMAKE_MATCH_1} + ${CMAKE_MATCH_2}")
    math(EXPR excess "(${CMAKE_MATCH_1} - ${CMAKE_MATCH_2}) * (${CMAKE_MATCH_1} - ${CMAKE_MATCH_2}) - 9 * ${decided}")
    if(decided LESS 100 OR excess GREATER 0)
        message(FATAL_ERROR "with both sides on ${selection} and ${behaviour}: ${tally}")
    endif()
endforeach()
