# The examples of release 0.2, taken from git's history and built unchanged against today's library.
set(release 060e43e)
set(examples ${CMAKE_CURRENT_BINARY_DIR}/examples)
if(NOT EXISTS ${examples})
    execute_process(COMMAND git archive --output=${examples}.tar ${release} examples
        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} RESULT_VARIABLE failed)
    if(failed)
        add_test(NAME released_examples_need_the_git_history COMMAND ${CMAKE_COMMAND} -E false)
        return()
    endif()
    file(ARCHIVE_EXTRACT INPUT ${examples}.tar DESTINATION ${CMAKE_CURRENT_BINARY_DIR})
endif()

set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
add_compile_options(-O0)
foreach(source first_picture.cpp custom_stage.cpp host_image/host_image.cpp builder.cpp)
    cmake_path(GET source STEM name)
    add_executable(released_${name} ${examples}/${source})
    target_link_libraries(released_${name} PRIVATE tessera::window Vulkan::Vulkan)
    if(NOT name STREQUAL builder)
        add_test(NAME released_${name} COMMAND released_${name})
    endif()
endforeach()

# These two run until their windows are closed, so a test passes if they are still running when it stops them.
add_executable(released_walk ${examples}/walk/walk.cpp)
target_compile_definitions(released_walk PRIVATE TESSERA_GAME_TITLE="walk")
target_link_libraries(released_walk PRIVATE tessera::window)
foreach(name builder walk)
    add_test(NAME released_${name} WORKING_DIRECTORY ${examples}/walk
        COMMAND ${XVFB_RUN} --auto-servernum sh -c "timeout 5 \"$0\"; test $? = 124" $<TARGET_FILE:released_${name}>)
    set_tests_properties(released_${name} PROPERTIES RESOURCE_LOCK display FAIL_REGULAR_EXPRESSION "[a-z]")
endforeach()
