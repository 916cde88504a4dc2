# The blocks of docs/tutorial.md whose fence has a title: a file's name, or "output of PROGRAM".

cmake_path(SET tutorial_page NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../docs/tutorial.md)

# Sets `before`, `block` and `after`, which together are the page. `block` is what stands between the fences.
function(split_tutorial_at title)
    file(READ ${tutorial_page} page)
    set(opening " title=\"${title}\"\n")
    string(FIND "${page}" "${opening}" start)
    if(start EQUAL -1)
        message(FATAL_ERROR "${tutorial_page} has no block with the title \"${title}\"")
    endif()
    string(LENGTH "${opening}" length)
    math(EXPR start "${start} + ${length}")
    string(SUBSTRING "${page}" 0 ${start} before)
    string(SUBSTRING "${page}" ${start} -1 rest)
    string(FIND "${rest}" "```" end)
    string(SUBSTRING "${rest}" 0 ${end} block)
    string(SUBSTRING "${rest}" ${end} -1 after)
    return(PROPAGATE before block after)
endfunction()
