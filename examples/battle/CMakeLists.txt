tactica_add_example(battle ABOUT "Two armies march in formation through gates and ruins, and fight.")

add_test(NAME example_battle_maps_and_fairness
         COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:battle> -P ${CMAKE_CURRENT_SOURCE_DIR}/test.cmake)

set(large_map ${TACTICA_DATA}/maps/BigGameHunters.map)
if(TACTICA_DATA AND EXISTS ${large_map})
    add_test(NAME example_battle_large_map COMMAND battle --map ${large_map} --out large_map.html)
    set_tests_properties(example_battle_large_map PROPERTIES PASS_REGULAR_EXPRESSION "(blue has 0 left|orange 0:).*Wrote ")
else()
    tactica_skip_test(example_battle_large_map "TACTICA_DATA does not hold the map")
endif()
