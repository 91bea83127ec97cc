find_package(GTest REQUIRED)
find_package(Vulkan REQUIRED)
find_package(X11 REQUIRED)

find_program(XVFB_RUN xvfb-run REQUIRED)
set(TESSERA_TEST_ASSETS ${PROJECT_SOURCE_DIR}/../shared/assets CACHE PATH "An optional folder of real models to test on")

add_library(faulty_layer MODULE faults/faulty_layer.cpp)
target_link_libraries(faulty_layer PRIVATE Vulkan::Headers)
set(layers ${CMAKE_CURRENT_BINARY_DIR}/layers/$<CONFIG>)
file(GENERATE OUTPUT ${layers}/faulty_layer.json INPUT faults/faulty_layer.json)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tessera_tests ${sources})
add_dependencies(tessera_tests tessera_cli first_picture custom_stage builder host_image walk walk_release faulty_layer)
set(module_includes "$<JOIN:$<TARGET_PROPERTY:walk,INCLUDE_DIRECTORIES>, -I>")
target_include_directories(tessera_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(tessera_tests PRIVATE
    TESSERA_PROGRAM="$<TARGET_FILE:tessera_cli>"
    TESSERA_EXAMPLES="$<TARGET_FILE_DIR:builder>"
    TESSERA_WALK_MODULE="$<TARGET_FILE:walk>"
    TESSERA_MODULE_COMPILER="${CMAKE_CXX_COMPILER} -std=c++20 -shared -fPIC -fvisibility=hidden -I${module_includes}"
    TESSERA_LAYERS="${layers}"
    TESSERA_SOURCE="${PROJECT_SOURCE_DIR}"
    TESSERA_ASSETS="${TESSERA_TEST_ASSETS}")
target_link_libraries(tessera_tests PRIVATE
    tessera::window GTest::gmock_main fmt::fmt nlohmann_json::nlohmann_json Vulkan::Vulkan X11::X11 X11::Xtst
    PkgConfig::TESSERA_FORMATS meshoptimizer::meshoptimizer)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(tessera_tests PRIVATE -O0)  # They take longer to optimise than to run.
endif()

add_test(NAME library COMMAND tessera_tests --gtest_filter=-Program.*:Outputs.*:Viewer.*:Games.*:Assets.*)
add_test(NAME program COMMAND tessera_tests --gtest_filter=Program.*:Outputs.*)
add_test(NAME viewer COMMAND ${XVFB_RUN} --auto-servernum "--server-args=-noreset -screen 0 1280x1024x24"
                             $<TARGET_FILE:tessera_tests> --gtest_filter=Viewer.*:Games.*)
set_tests_properties(viewer PROPERTIES RESOURCE_LOCK display)
add_test(NAME assets COMMAND tessera_tests --gtest_filter=Assets.*)
set_tests_properties(assets PROPERTIES SKIP_REGULAR_EXPRESSION "\\[  SKIPPED \\]")

add_executable(platform_check platform/platform_check.cpp ${PROJECT_SOURCE_DIR}/apps/cli/system_posix.cpp)
target_include_directories(platform_check PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/apps/cli)
target_link_libraries(platform_check PRIVATE tessera::tessera)
add_library(answer MODULE platform/answer.cpp)
set_target_properties(answer PROPERTIES PREFIX "" SUFFIX .module LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME platform COMMAND platform_check)

add_executable(shared_meshes threads/shared_meshes.cpp)
target_link_libraries(shared_meshes PRIVATE tessera::tessera)
add_test(NAME threads COMMAND shared_meshes)

add_library(plug_in MODULE plug_in/plug_in.cpp)
target_link_libraries(plug_in PRIVATE tessera::tessera)

add_subdirectory(released)
