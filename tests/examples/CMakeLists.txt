tactica_add_test(example_support LIBRARIES tactica_example_support)

find_program(TACTICA_NODE NAMES node nodejs)
find_program(TACTICA_CHROMIUM NAMES chromium chromium-browser google-chrome)
if(TACTICA_NODE AND TACTICA_CHROMIUM AND NOT CMAKE_CROSSCOMPILING)
    tactica_add_program(replay_scenes TEST replay_in_browser SOURCES browser/scenes.cpp LIBRARIES tactica_example_support)
    if(TARGET replay_scenes)
        add_test(NAME replay_in_browser
                 COMMAND ${TACTICA_NODE} ${CMAKE_CURRENT_LIST_DIR}/browser/mouse.js ${TACTICA_CHROMIUM}
                         $<TARGET_FILE:replay_scenes> ${CMAKE_CURRENT_BINARY_DIR}/browser)
        set_property(TEST replay_in_browser PROPERTY TIMEOUT 120)
    endif()
else()
    tactica_skip_test(replay_in_browser "Node.js or Chromium was not found")
endif()
