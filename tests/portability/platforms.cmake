# Each platform is a test that builds the project in game/, which vendors Tactica beside its own
# GLM, and runs its programs against the stored hashes.

# A cross compiler must see GLM without the host's other headers.
tactica_glm_directory(glm_directory)
file(COPY ${glm_directory}/glm DESTINATION ${PROJECT_BINARY_DIR}/glm-include)

# NEEDS lists programs; without one the test shows as not run. EXTRA names a further check in CMakeLists.txt.
function(add_platform name flags)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "" "COMPILER;TOOLCHAIN;EXTRA;PREFIX" "NEEDS")
    set(ctest ${CMAKE_CTEST_COMMAND})
    set(options "-DCMAKE_CXX_FLAGS=${flags}" -DEXTRA=${ARG_EXTRA})
    if(ARG_PREFIX)
        set(ctest ${ARG_PREFIX}/bin/ctest)
        list(APPEND options -DGLM_INCLUDE=${ARG_PREFIX}/include)
        list(APPEND ARG_NEEDS ${ctest})
    else()
        list(APPEND options -DGLM_INCLUDE=${PROJECT_BINARY_DIR}/glm-include)
    endif()
    if(ARG_TOOLCHAIN)
        list(APPEND options -DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/cmake/toolchains/${ARG_TOOLCHAIN}.cmake)
    else()
        list(APPEND options -DCMAKE_CXX_COMPILER=${ARG_COMPILER})
    endif()
    add_test(NAME ${name}
             COMMAND ${ctest} --build-and-test ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game ${PROJECT_BINARY_DIR}/${name}
                     --build-generator ${CMAKE_GENERATOR} --build-noclean --build-options ${options}
                     --test-command ${ctest} --verbose --no-tests=error)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "CMAKE_BUILD_PARALLEL_LEVEL=1;NODE_PATH=/usr/share/nodejs")
    foreach(program IN LISTS ARG_COMPILER ARG_NEEDS)
        unset(found)
        find_program(found ${program} NO_CACHE)
        if(NOT found)
            message(STATUS "Skipping ${name}: ${program} was not found")
            set_tests_properties(${name} PROPERTIES DISABLED ON)
        endif()
    endforeach()
endfunction()

add_platform(gcc_O0 "-O0" COMPILER g++)
add_platform(gcc_scalar "-O3 -DTACTICA_NO_SIMD" COMPILER g++)
add_platform(gcc_sse2 "-O3" COMPILER g++)
add_platform(gcc_avx2 "-O3 -mavx2" COMPILER g++)
add_platform(gcc_native "-O3 -march=native" COMPILER g++ EXTRA fusing)
add_platform(clang_O0 "-O0 -mavx2" COMPILER clang++-19)
add_platform(clang_scalar "-O3 -DTACTICA_NO_SIMD" COMPILER clang++-19)
add_platform(clang_sse2 "-O3" COMPILER clang++-19)
add_platform(clang_native "-O3 -march=native" COMPILER clang++-19 EXTRA fusing)
add_platform(neon "-O3 -march=armv8.3-a" TOOLCHAIN aarch64 NEEDS aarch64-linux-gnu-g++ qemu-aarch64)
add_platform(windows "-O3" TOOLCHAIN mingw NEEDS x86_64-w64-mingw32-g++-posix wine)
add_platform(wasm_scalar "-O2" TOOLCHAIN wasm NEEDS em++ node)
add_platform(wasm_simd "-O2 -msimd128" TOOLCHAIN wasm NEEDS em++ node)

add_platform(mixed_link "-O1 -march=native" COMPILER g++ EXTRA mixed_link)
add_platform(fast_math_gcc "-O2 -march=native -ffast-math" COMPILER g++ EXTRA fast_math)
add_platform(fast_math_clang "-O2 -march=native -ffast-math" COMPILER clang++-19 EXTRA fast_math)
add_platform(glm_aligned "-O1 -mavx2 -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES" COMPILER g++)
add_platform(glm_strict "-O0 -DGLM_FORCE_CTOR_INIT -DGLM_FORCE_XYZW_ONLY -DGLM_FORCE_EXPLICIT_CTOR" COMPILER g++)
add_platform(newest_cmake_and_glm "-O1 -mavx2 -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES"
             COMPILER g++ PREFIX ${PROJECT_SOURCE_DIR}/build/newest)
