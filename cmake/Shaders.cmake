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
