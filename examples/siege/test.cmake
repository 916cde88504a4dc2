# Runs PROGRAM, the siege example, to its end, and on maps that it writes into the working directory.

function(expect status pattern)
    execute_process(COMMAND ${PROGRAM} --out test.html ${ARGN}
                    RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT result STREQUAL status OR NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "'${ARGN}' should exit with ${status} and print '${pattern}', but gave ${result}:\n${output}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

# The last run must have cost a side from `least` to `most` per cent of what it had.
function(expect_losses side least most)
    string(REGEX MATCH "([0-9]+) of ([0-9]+) ${side}" found "${output}")
    math(EXPR lost "100 - 100 * ${CMAKE_MATCH_1} / ${CMAKE_MATCH_2}")
    if(lost LESS least OR lost GREATER most)
        message(FATAL_ERROR "${lost}% of the ${side} were lost, and not ${least}% to ${most}%:\n${output}")
    endif()
endfunction()

expect(0 "The keep fell.*combat +[0-9.]+ +[0-9]+% +[1-9]" --units 800 --seconds 240)
expect_losses(attackers 15 90)
expect_losses(defenders 60 100)
expect_losses(buildings 15 80)

expect(0 "still undecided after 1 s.* 5500 attackers.* 4500 defenders" --units 10000 --seconds 1)

string(REPEAT "....................\n" 8 open)
string(REPEAT "...@@...............\n" 4 rock)
file(WRITE small.map "type octile\nheight 20\nwidth 20\nmap\n${open}${rock}${open}")
expect(0 "The field is [0-9][0-9][0-9] by.*(The keep fell|beaten off)" --map small.map --units 100)

file(WRITE solid.map "type octile\nheight 1\nwidth 600\nmap\n")
string(REPEAT "@" 600 row)
file(APPEND solid.map "${row}\n")
expect(2 "no piece of open ground" --map solid.map)
expect(2 "cannot read the map missing.map" --map missing.map)
expect(2 "--units must be" --units 7)
