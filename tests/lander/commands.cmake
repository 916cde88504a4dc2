# Runs the LANDER program in the empty folder WORK. SHIPPED is the shipped pilot's folder, and MPIRUN is optional.

file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

function(expect status pattern)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${WORK}
                    RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
    if(NOT result STREQUAL status OR NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "'${ARGN}' should exit with ${status} and print '${pattern}', but gave ${result}:\n${output}")
    endif()
endfunction()

function(expect_same first second)
    expect(0 ".*" ${CMAKE_COMMAND} -E compare_files ${first} ${second})
endfunction()

expect(0 "in 50 of 50 layouts.*Landed on 5 of 5" ${LANDER} fly --seed 4 --survey 50)

set(train ${LANDER} train --choose-on 1)
expect(0 "Generation   2 of 2" ${train} --generations 2 --threads 1 --checkpoint whole.json --pilot whole-pilot.json)
expect(0 "Generation   1 of 1" ${train} --generations 1 --threads 2 --checkpoint parts.json --pilot parts-pilot.json)
expect(0 "Resuming" ${train} --generations 2 --threads 2 --checkpoint parts.json --pilot parts-pilot.json)
expect_same(whole.json parts.json)
expect_same(whole-pilot.json parts-pilot.json)
if(MPIRUN)
    expect(0 "Generation   2 of 2" ${MPIRUN} ${train} --generations 2 --threads 1 --checkpoint ranks.json)
    expect_same(whole.json ranks.json)
endif()

if(CMAKE_HOST_UNIX)
    expect(130 "Interrupted" sh ${CMAKE_CURRENT_LIST_DIR}/interrupt.sh ${LANDER} stopped.json)
    expect(0 "Resuming" ${train} --generations 1 --checkpoint stopped.json)
endif()

# A change to training's bits shows in its first generations.
file(STRINGS ${WORK}/whole-pilot.curve.csv trained)
file(STRINGS ${SHIPPED}/pilot.curve.csv shipped LIMIT_COUNT 3)
if(NOT trained STREQUAL shipped)
    message(FATAL_ERROR "training does not give the shipped pilot; docs/lander.md says how to make it again")
endif()

expect(0 "Generation   1 of 1" ${train} --classic --generations 1 --checkpoint classic.json --pilot rays.json)
expect(0 "Landed on . of 5" ${LANDER} --pilot rays.json --asteroids 30)

# What 0.1.0 wrote stays usable.
file(COPY ${CMAKE_CURRENT_LIST_DIR}/samples/ DESTINATION ${WORK})
expect(0 "Landed on 5 of 5" ${LANDER} --pilot pilot_v1.json --seed 4)
expect(0 "Resuming checkpoint_v1.json after generation 1" ${train} --generations 2 --checkpoint checkpoint_v1.json)

file(WRITE ${WORK}/cut.json "{\"format\": ")
expect(2 "other settings" ${train} --seed 2 --checkpoint whole.json)
expect(2 "other settings" ${train} --checkpoint classic.json)
expect(2 "cut.json" ${train} --checkpoint cut.json)
expect(2 "no-folder" ${train} --generations 1 --checkpoint no-folder/run.json)
expect(2 "must differ" ${train} --checkpoint whole.json --pilot ./whole.json)
expect(2 "format must be" ${LANDER} --pilot whole.json)
expect(2 "missing.json" ${LANDER} --pilot missing.json)
expect(2 "unknown argument land" ${LANDER} land)
