# Writes PAGE: page.html with its style, its scripts and the compiled SCENES inside it.
cmake_minimum_required(VERSION 3.25...4.0)

file(READ ${SCENES} scenes_js)
foreach(name IN ITEMS style.css camera.js painter.js panel.js input.js main.js)
    string(MAKE_C_IDENTIFIER ${name} variable)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} ${variable})
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/page.html ${PAGE} @ONLY)
file(TOUCH ${PAGE})

# The demo's index loads this, and then links the page.
cmake_path(REPLACE_FILENAME PAGE built.css OUTPUT_VARIABLE marker)
file(WRITE ${marker} ".if-built { display: block; }\n.if-absent { display: none; }\n")
