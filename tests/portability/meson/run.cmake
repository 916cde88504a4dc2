# Builds and runs this folder's Meson project in WORK.

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${WORK})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/ DESTINATION ${WORK})
file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/LICENSE ${SOURCE}/cmake ${SOURCE}/include
     DESTINATION ${WORK}/subprojects/tactica)
run(${CMAKE_COMMAND} -S ${SOURCE} -B tactica)
run(${CMAKE_COMMAND} --install tactica --prefix ${WORK}/prefix)
run(meson setup build --cmake-prefix-path ${WORK}/prefix)
run(meson test -C build --print-errorlogs)
