# cmake -DHLSLC=PROGRAM -DFOLDER=FOLDER -P Train.cmake runs an instrumented hlslc on shaders/. See Profile.cmake.

# A release is reproducible only if the counts are, and the checker hashes addresses. So training runs in a folder whose
# path has a fixed length, with no environment and, where the system allows, no address randomisation.
string(RANDOM LENGTH 12 name)
set(work /tmp/hlslc-training-${name})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/../shaders/ ${HLSLC} DESTINATION ${work})
set(launcher setarch -R)
execute_process(COMMAND ${launcher} true RESULT_VARIABLE status ERROR_QUIET)
if(NOT status EQUAL 0)
  set(launcher "")
endif()

function(train)
  execute_process(COMMAND ${launcher} env -i ./hlslc ${ARGN} WORKING_DIRECTORY ${work}
                  OUTPUT_QUIET ERROR_VARIABLE messages RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    file(REMOVE_RECURSE ${work})
    message(FATAL_ERROR "hlslc ${ARGN}: ${status}\n${messages}")
  endif()
endfunction()

set(output output)
file(REMOVE_RECURSE ${FOLDER}/counts)
file(MAKE_DIRECTORY ${work}/${output})

foreach(pass DEPTH VELOCITY GBUFFER FORWARD)
  foreach(stage vs ps)
    foreach(features 0 1)
      train(uber/uber.hlsl -T ${stage}_6_6 -fspv-target-env=vulkan1.2 -Fo ${output}/uber.spv -D PASS=PASS_${pass}
            -D SHADING_MODEL=${features} -D SKINNING=${features} -D ALPHA_TEST=1 -D NORMAL_MAP=${features}
            -D PARALLAX=${features} -D DECALS=${features} -D SOFT_SHADOWS=${features} -D FOG=1)
    endforeach()
  endforeach()
  train(uber/assign_lights.hlsl -T cs_6_6 -fvk-use-dx-layout -Fo ${output}/compute.spv)
  train(uber/tone_map.hlsl -T cs_6_6 -Fo ${output}/compute.spv --reflect ${output}/compute.json)
  train(reduction.hlsl -T cs_6_0 -Fo ${output}/compute.spv)
endforeach()
train(lantern.fx -T fx_2_0 -Fo ${output}/lantern.json)
# One thread, since the counters are not atomic.
train(cook shaders.cfg -o ${output}/cooked -j 1 --quiet)
train(cook uber/uber.cfg -o ${output}/shard -j 1 --quiet --shard 21/24)
# A cook after an edit to a header takes other paths.
file(READ ${work}/uber/scene/view.hlsli header)
file(WRITE ${work}/uber/scene/view.hlsli "\n${header}")
train(cook uber/uber.cfg -o ${output}/shard -j 1 --quiet --shard 21/24)

file(REMOVE_RECURSE ${work})
# These count the digits of process ids, and the like.
file(GLOB unsteady "${FOLDER}/counts/*format.cpp.gcda" "${FOLDER}/counts/*#platform*.gcda")
file(REMOVE ${unsteady})
