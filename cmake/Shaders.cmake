find_program(GLSLC glslc REQUIRED)

# Compiles each shader, such as splat/merge.comp, and lets the target's code include "splat/merge.comp.hpp"
# for the constant tessera::shaders::merge_comp.
function(tessera_embed_shaders target)
    set(source_root ${PROJECT_SOURCE_DIR}/src)
    set(output_root ${PROJECT_BINARY_DIR}/shaders)
    foreach(path IN LISTS ARGN)
        file(RELATIVE_PATH shader ${source_root} ${path})
        cmake_path(GET shader FILENAME file)
        string(MAKE_C_IDENTIFIER ${file} name)
        string(MD5 digest ${shader})
        string(SUBSTRING ${digest} 0 16 id)
        configure_file(${PROJECT_SOURCE_DIR}/cmake/shader.hpp.in ${output_root}/${shader}.hpp @ONLY)

        set(words ${output_root}/${shader}.inc)
        add_custom_command(
            OUTPUT ${words}
            COMMAND ${GLSLC} --target-env=vulkan1.2 -Werror -mfmt=num -I ${source_root} -MD -MF ${words}.d -o ${words} ${path}
            DEPENDS ${path}
            DEPFILE ${words}.d
            COMMENT "Compiling shader ${shader}"
            VERBATIM)
        target_sources(${target} PRIVATE ${words})
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${output_root})
endfunction()

# Expands a shader's includes with `macro` defined, and lets the target's code include "<shader>.text" for a string
# literal of the result, to be finished and compiled at run time.
function(tessera_embed_shader_source target shader macro)
    set(source_root ${PROJECT_SOURCE_DIR}/src)
    set(text ${PROJECT_BINARY_DIR}/shaders/${shader}.text)
    add_custom_command(
        OUTPUT ${text}
        COMMAND ${GLSLC} -E -D${macro} -I . -o ${text} ${shader}
        COMMAND ${CMAKE_COMMAND} -DFILE=${text} -P ${PROJECT_SOURCE_DIR}/cmake/quote.cmake
        DEPENDS ${PROJECT_BINARY_DIR}/shaders/${shader}.inc  # Which depends on all that it includes.
        WORKING_DIRECTORY ${source_root}
        VERBATIM)
    target_sources(${target} PRIVATE ${text})
endfunction()
