# Each platform is a test that builds the project in game/, which vendors Tactica beside its own
# GLM, and runs its programs against the stored hashes.

# A cross compiler must see the header-only packages without the host's other headers.
set(packages ${PROJECT_BINARY_DIR}/packages)
tactica_glm_directory(glm_directory)
file(COPY ${glm_directory}/glm DESTINATION ${packages})
find_path(TACTICA_doctest_INCLUDE doctest/doctest.h)
if(TACTICA_doctest_INCLUDE AND TACTICA_json_INCLUDE)
    file(COPY ${TACTICA_doctest_INCLUDE}/doctest ${TACTICA_json_INCLUDE}/nlohmann DESTINATION ${packages})
endif()

# CHECKS are what game/CMakeLists.txt builds, by default the hashes, which run on each set that this CPU has.
function(add_platform name flags)
    cmake_parse_arguments(PARSE_ARGV 2 ARG "" "COMPILER;TOOLCHAIN;PREFIX" "CHECKS;NEEDS")
    if(NOT ARG_CHECKS)
        set(ARG_CHECKS hashes)
    endif()
    list(TRANSFORM ARG_CHECKS REPLACE "^(.+)$" "-Dchecks_\\1=ON")
    set(ctest ${CMAKE_CTEST_COMMAND})
    set(options "-DCMAKE_CXX_FLAGS=${flags}" -DPACKAGES=${packages} ${ARG_CHECKS})
    if(ARG_PREFIX)
        set(ctest ${ARG_PREFIX}/bin/ctest)
        list(APPEND options -DGLM_INCLUDE=${ARG_PREFIX}/include)
        list(APPEND ARG_NEEDS ${ctest})
    else()
        list(APPEND options -DGLM_INCLUDE=${packages})
    endif()
    if(ARG_TOOLCHAIN)
        list(APPEND options -DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/cmake/toolchains/${ARG_TOOLCHAIN}.cmake)
    else()
        list(APPEND options -DCMAKE_CXX_COMPILER=${ARG_COMPILER})
    endif()
    tactica_add_test_if_possible(${name} NEEDS ${ARG_COMPILER} ${ARG_NEEDS}
        RUN ${ctest} --build-and-test ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game ${PROJECT_BINARY_DIR}/${name}
            --build-generator ${CMAKE_GENERATOR} --build-noclean --build-options ${options}
            --test-command ${ctest} --verbose --no-tests=error)
endfunction()

foreach(pair IN ITEMS "gcc;g++" "clang;clang++-19")
    list(POP_FRONT pair name compiler)
    add_platform(${name}_O0 "-O0" COMPILER ${compiler} NEEDS sse2 CHECKS hashes wide_instructions)
    add_platform(${name}_O3 "-O3" COMPILER ${compiler} NEEDS sse2 qemu-x86_64 CHECKS hashes wide_instructions older_cpus)
    add_platform(${name}_scalar "-O3 -DTACTICA_NO_SIMD" COMPILER ${compiler})
    add_platform(${name}_native "-O3 -march=native" COMPILER ${compiler} CHECKS hashes fusing)
endforeach()
# Lanes then cross every call in registers, which shows any disagreement on how they are passed.
add_platform(gcc_no_inline "-O2 -fno-inline" COMPILER g++ NEEDS sse2 CHECKS hashes wide_instructions)
add_platform(no_dispatch "-O2 -mavx2 -DTACTICA_NO_DISPATCH" COMPILER g++ NEEDS avx2)
add_platform(game_fma "-O3" COMPILER g++ NEEDS fma CHECKS fma)
add_platform(game_avx512f "-O3" COMPILER g++ NEEDS avx512f CHECKS avx512f)
add_platform(checked_iterators "-O0 -D_GLIBCXX_DEBUG" COMPILER g++ CHECKS compiled)
add_platform(one_file "-O1" COMPILER clang++-19 CHECKS one_file)
add_platform(compiled_hook "-O0 -DTACTICA_NO_SIMD -DTACTICA_ON_REFUSAL=hear" COMPILER clang++-19 CHECKS hook)
add_platform(clang_libcxx "-O1 -stdlib=libc++" COMPILER clang++-19 CHECKS hashes json)
add_platform(neon "-O3 -march=armv8.3-a" TOOLCHAIN aarch64 NEEDS aarch64-linux-gnu-g++ qemu-aarch64)
add_platform(x86_32 "-O2" TOOLCHAIN x86 NEEDS i686-linux-gnu-g++ qemu-i386)
add_platform(windows "-O3" TOOLCHAIN mingw NEEDS x86_64-w64-mingw32-g++-posix wine CHECKS hashes json)
add_platform(wasm_scalar "-O2" TOOLCHAIN wasm NEEDS em++ node)
add_platform(wasm_simd "-O2 -msimd128" TOOLCHAIN wasm NEEDS em++ node)

add_platform(mixed_link "-O1 -march=native" COMPILER g++ CHECKS hashes mixed_link)
add_platform(fast_math_gcc "-O2 -march=native -ffast-math" COMPILER g++ CHECKS fast_math)
add_platform(fast_math_clang "-O2 -march=native -ffast-math" COMPILER clang++-19 CHECKS fast_math)

set(aligned "-mavx2 -DGLM_FORCE_INTRINSICS -DGLM_FORCE_DEFAULT_ALIGNED_GENTYPES")
set(strict "-DGLM_FORCE_CTOR_INIT -DGLM_FORCE_XYZW_ONLY -DGLM_FORCE_EXPLICIT_CTOR")
set(newest ${PROJECT_SOURCE_DIR}/build/newest)
add_platform(glm_aligned "-O1 ${aligned}" COMPILER g++ CHECKS hashes headers)
add_platform(glm_strict "-O0 ${strict}" COMPILER g++ CHECKS hashes headers)
add_platform(newest_aligned "-O1 ${aligned}" COMPILER g++ PREFIX ${newest} CHECKS hashes headers)
add_platform(newest_strict "-O0 ${strict}" COMPILER clang++-19 PREFIX ${newest} CHECKS hashes headers)
add_platform(windows_headers "-O0" TOOLCHAIN mingw NEEDS x86_64-w64-mingw32-g++-posix wine CHECKS headers)

# The package holds Jolt in its Distribution configuration alone.
set(jolt ${PROJECT_SOURCE_DIR}/build/jolt)
if(EXISTS ${jolt}/include/Jolt)
    tactica_add_test_if_possible(jolt NEEDS g++ avx2
        RUN ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_LIST_DIR}/jolt ${PROJECT_BINARY_DIR}/jolt
            --build-generator ${CMAKE_GENERATOR} --build-noclean --build-options -DCMAKE_CXX_COMPILER=g++
            -DCMAKE_BUILD_TYPE=Distribution -DCMAKE_CXX_FLAGS=-O1 -DCMAKE_PREFIX_PATH=${jolt} -DGLM_INCLUDE=${packages}
            --test-command ${CMAKE_CTEST_COMMAND} --verbose --no-tests=error)
else()
    tactica_skip_test(jolt "Jolt was not found in build/jolt")
endif()

set(widest_set SSE2)
foreach(pair IN ITEMS "avx2;AVX2" "avx512vl;AVX-512")
    list(POP_FRONT pair feature name)
    if(feature IN_LIST cpu_features)
        set(widest_set ${name})
    endif()
endforeach()
file(GLOB large_map ${TACTICA_DATA}/maps/BigGameHunters.map)
foreach(way IN ITEMS fetch_content find_package)
    tactica_add_test_if_possible(battle_by_${way} NEEDS sse2
        RUN ${CMAKE_COMMAND} -DWAY=${way} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${PROJECT_BINARY_DIR}/battle_by_${way}
            -DCOMPILER=${CMAKE_CXX_COMPILER} -DGENERATOR=${CMAKE_GENERATOR} -DGLM_INCLUDE=${glm_directory}
            -DBATTLE=ON -DMAP=${large_map} -DWIDEST_SET=${widest_set} -P ${PROJECT_SOURCE_DIR}/tests/project/consume.cmake)
endforeach()
