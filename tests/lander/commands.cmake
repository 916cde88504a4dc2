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

expect(0 "Landed on 5 of 5" ${LANDER} fly --seed 7 --asteroids 20)
expect(0 "in 10 of 10 layouts without.*Landed on 5 of 5" ${LANDER} fly --3d --survey 10)
expect(0 "in (1[6-9]|20) of 20 layouts with 20" ${LANDER} fly --asteroids 20 --survey 20)
expect(0 "in [0-6] of 20 layouts with 20" ${LANDER} fly --asteroids 20 --survey 20 --pilot ${SHIPPED}/pilot.json)
expect(0 "in [45] of 5 layouts with 200" ${LANDER} fly --3d --asteroids 200 --survey 5)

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

set(rocky ${train} --3d --asteroids 6)
expect(0 "Generation   2 of 2" ${rocky} --generations 2 --threads 1 --checkpoint rocky-whole.json)
expect(0 "Generation   1 of 1" ${rocky} --generations 1 --threads 2 --checkpoint rocky-parts.json)
expect(0 "Resuming" ${rocky} --generations 2 --threads 3 --checkpoint rocky-parts.json)
expect_same(rocky-whole.json rocky-parts.json)
if(MPIRUN)
    expect(0 "Generation   2 of 2" ${MPIRUN} ${rocky} --generations 2 --threads 1 --checkpoint rocky-ranks.json)
    expect_same(rocky-whole.json rocky-ranks.json)
endif()

# A change to training's bits shows in its first generations.
function(expect_start_of trained shipped)
    file(STRINGS ${WORK}/${trained}.curve.csv trained_curve)
    file(STRINGS ${shipped}.curve.csv shipped_curve LIMIT_COUNT 3)
    if(NOT trained_curve STREQUAL shipped_curve)
        message(FATAL_ERROR "training does not give ${shipped}.json; docs/lander.md says how to make it again")
    endif()
endfunction()

function(expect_shipped name)
    expect(0 "Wrote" ${train} ${ARGN} --generations 2 --checkpoint ${name}-run.json --pilot ${name}.json)
    expect_start_of(${name} ${SHIPPED}/${name})
endfunction()

expect_start_of(whole-pilot ${SHIPPED}/pilot)
expect_shipped(pilot_asteroids --asteroids 20)
expect_shipped(pilot_3d_asteroids --3d --asteroids 200)

# A random search neither reads a checkpoint nor writes one.
expect(0 "Wrote control.json" ${train} --random-search --asteroids 20 --generations 2 --checkpoint whole.json --pilot control.json)
expect_start_of(control ${CMAKE_CURRENT_LIST_DIR}/../../benchmarks/lander/controls/pilot_asteroids)
expect_same(whole.json parts.json)

expect(0 "Generation   1 of 1" ${train} --classic --generations 1 --checkpoint classic.json --pilot rays.json)
expect(0 "Landed on . of 5" ${LANDER} --pilot rays.json --asteroids 30)

# What 0.1.0 wrote stays usable.
file(COPY ${CMAKE_CURRENT_LIST_DIR}/samples/ DESTINATION ${WORK})
expect(0 "Landed on 5 of 5" ${LANDER} --pilot pilot_v1.json --seed 4)
expect(0 "Resuming checkpoint_v1.json after generation 1" ${train} --generations 2 --checkpoint checkpoint_v1.json)
expect_same(lander-pilot.json whole-pilot.json)
expect(0 "Landed on 5 of 5" ${LANDER} --pilot pilot_v1.json --seed 4 --3d)

file(WRITE ${WORK}/cut.json "{\"format\": ")
expect(2 "other settings" ${train} --seed 2 --checkpoint whole.json)
expect(2 "other settings" ${train} --checkpoint classic.json)
expect(2 "other settings" ${train} --3d --checkpoint whole.json)
expect(2 "other settings" ${train} --3d --asteroids 7 --checkpoint rocky-whole.json)
expect(2 "only in 2D" ${train} --classic --3d)
expect(2 "without asteroids" ${train} --classic --asteroids 5)
expect(2 "only in 2D" ${LANDER} --pilot rays.json --3d)
expect(2 "cut.json" ${train} --checkpoint cut.json)
expect(2 "no-folder" ${train} --generations 1 --checkpoint no-folder/run.json)
expect(2 "must differ" ${train} --checkpoint whole.json --pilot ./whole.json)
expect(2 "format must be" ${LANDER} --pilot whole.json)
expect(2 "missing.json" ${LANDER} --pilot missing.json)
expect(2 "unknown argument land" ${LANDER} land)
