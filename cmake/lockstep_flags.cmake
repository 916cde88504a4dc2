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
        if(processor MATCHES "^(x86|x86_64|amd64|i.86)$" AND NOT EMSCRIPTEN)
            if(CMAKE_SIZEOF_VOID_P EQUAL 4)
                list(APPEND flags -msse2 -mfpmath=sse)
            endif()
            # GCC's vectoriser fuses regardless, with any instruction set that can. Given a pair of doubles
            # that are narrowed to float and widened again, it also drops the rounding.
            if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
                list(APPEND flags -mno-fma -mno-fma4 -mno-avx512f -fno-tree-slp-vectorize)
            endif()
        elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
            # Elsewhere fused instructions cannot be switched off, so the vectoriser is.
            list(APPEND flags -fno-tree-vectorize)
        endif()
    endif()
    set(${out} "${flags}" PARENT_SCOPE)
endfunction()
