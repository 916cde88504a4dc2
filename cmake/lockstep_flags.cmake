# The flags that stop fused multiply-adds for the compiler in use. The package config includes this too, since
# an installed Tactica may meet another compiler than the one that installed it.
function(tactica_lockstep_flags out)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
        set(flags /fp:precise)
    elseif(CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC")
        set(flags /clang:-ffp-contract=off)
    else()
        set(flags -ffp-contract=off)
        string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
        set(is_x86 OFF)
        if(processor MATCHES "^(x86|x86_64|amd64|i.86)$" AND NOT EMSCRIPTEN)
            set(is_x86 ON)
        endif()
        if(is_x86 AND CMAKE_SIZEOF_VOID_P EQUAL 4)
            list(APPEND flags -msse2 -mfpmath=sse)
        endif()
        if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
            # Given a pair of doubles that are narrowed to float and widened again, GCC drops the rounding.
            list(APPEND flags -fno-tree-slp-vectorize)
            # Its loop vectoriser fuses a 2D rotation even with contraction off. On x86 that was mended in 12.3.
            # clangd and clang-tidy read a game's flags too, and do not know -fno-tree-loop-vectorize.
            if(NOT is_x86 OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
                list(APPEND flags -fno-tree-vectorize)
            endif()
        endif()
    endif()
    # For C++ only, worded as "unless it is known not to be": Meson reads COMPILE_LANGUAGE as empty.
    list(TRANSFORM flags REPLACE "^(.+)$" "$<$<NOT:$<STREQUAL:$<COMPILE_LANGUAGE:CXX>,0>>:\\1>")
    set(${out} "${flags}" PARENT_SCOPE)
endfunction()
