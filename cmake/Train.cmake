# cmake -DHLSLC=PROGRAM -DFOLDER=FOLDER -P Train.cmake runs an instrumented hlslc on shaders/. See Profile.cmake.

function(train)
  execute_process(COMMAND ${HLSLC} ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/../shaders
                  OUTPUT_QUIET ERROR_VARIABLE messages RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "hlslc ${ARGN}: ${status}\n${messages}")
  endif()
endfunction()

set(output ${FOLDER}/output)
file(REMOVE_RECURSE ${FOLDER}/counts ${output})
file(MAKE_DIRECTORY ${output})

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
train(cook shaders.cfg -o ${output}/cooked -j 1)
