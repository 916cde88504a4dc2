tactica_add_example(siege ABOUT "Foot, archers, riders and engines storm a castle whose walls fall, through rts::World."
                    TEST --units 100 --seconds 2)

add_test(NAME example_siege_outcome
         COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:siege> -P ${CMAKE_CURRENT_SOURCE_DIR}/test.cmake)
