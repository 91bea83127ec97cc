include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

add_library(tessera_headers INTERFACE)
add_library(tessera::headers ALIAS tessera_headers)
set_target_properties(tessera_headers PROPERTIES EXPORT_NAME headers)
target_compile_features(tessera_headers INTERFACE cxx_std_20)
target_include_directories(tessera_headers INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(tessera_headers INTERFACE glm::glm tl::expected)

# The library tessera::NAME, of all the C++ and shaders in the given folders.
function(tessera_library target name)
    add_library(${target})
    add_library(tessera::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    # Otherwise position-independent code may not inline the library's own functions.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${folder}/*.vert ${folder}/*.frag ${folder}/*.comp)
        list(FILTER sources EXCLUDE REGEX "${TESSERA_FOREIGN_SOURCES}")
        target_sources(${target} PRIVATE ${sources})
        tessera_embed_shaders(${target} ${shaders})
    endforeach()
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    # The Vulkan loader is opened at run time, so that its absence is an error that we can explain.
    target_link_libraries(${target} PUBLIC tessera_headers PRIVATE fmt::fmt Vulkan::Headers)
endfunction()

tessera_library(tessera tessera
    platform geometry voxels look scene controls snapshot formats gpu shading present stages pipelines render sheet job)
tessera_embed_shader_source(tessera pipelines/trixel/shape.frag TESSERA_CUSTOM_SHAPE)
tessera_embed_shader_source(tessera shading/shape_field.frag TESSERA_CUSTOM_SHAPE)
target_sources(tessera PRIVATE $<TARGET_OBJECTS:tessera_demos>)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=.*undefined")
    set_property(SOURCE gpu/glsl.cpp PROPERTY COMPILE_OPTIONS -fno-sanitize=vptr)  # glslang is built without RTTI.
endif()
target_link_libraries(tessera PRIVATE
    ${CMAKE_DL_LIBS} Threads::Threads nlohmann_json::nlohmann_json PkgConfig::TESSERA_FORMATS
    meshoptimizer::meshoptimizer tomlplusplus::tomlplusplus
    glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)

if(TESSERA_WINDOW)
    tessera_library(tessera_window window window game)
    target_link_libraries(tessera_window PUBLIC tessera PRIVATE PkgConfig::TESSERA_IMGUI glfw)
endif()
