include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

find_package(Threads REQUIRED)
find_package(Vulkan 1.3 REQUIRED)
find_package(glm REQUIRED)
find_package(tl-expected REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)  # glslang's package needs it, and does not look for it.
find_package(glslang REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(FORMATS REQUIRED IMPORTED_TARGET tinygltf draco libwebp spng stb cgif zlib)

# A library of all the C++ and shaders in the given folders.
function(tessera_library target)
    add_library(${target})
    foreach(folder IN LISTS ARGN)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${folder}/*.vert ${folder}/*.frag ${folder}/*.comp)
        list(FILTER sources EXCLUDE REGEX "${TESSERA_FOREIGN_SOURCES}")
        target_sources(${target} PRIVATE ${sources})
        tessera_embed_shaders(${target} ${shaders})
    endforeach()
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

tessera_library(tessera platform scene formats gpu shading stages splat trixel ortho forward present render sheet)
set_property(SOURCE sheet/metadata.cpp PROPERTY COMPILE_DEFINITIONS TESSERA_VERSION="${PROJECT_VERSION}")
tessera_embed_shader_source(tessera trixel/shape.frag TESSERA_CUSTOM_SHAPE)
add_library(tessera::tessera ALIAS tessera)
target_compile_features(tessera PUBLIC cxx_std_20)
target_include_directories(tessera PUBLIC ${PROJECT_SOURCE_DIR}/include)
# The Vulkan loader is opened at run time, so that its absence is an error that we can explain.
target_link_libraries(tessera
    PUBLIC glm::glm tl::expected
    PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS} Threads::Threads nlohmann_json::nlohmann_json PkgConfig::FORMATS
            meshoptimizer::meshoptimizer tomlplusplus::tomlplusplus glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)

if(TESSERA_WINDOW)
    find_package(glfw3 3.3 REQUIRED)
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
    tessera_library(tessera_window window)
    add_library(tessera::window ALIAS tessera_window)
    target_link_libraries(tessera_window PUBLIC tessera PRIVATE glfw PkgConfig::IMGUI Vulkan::Headers)
endif()
