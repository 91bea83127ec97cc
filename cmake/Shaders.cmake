find_program(GLSLC glslc REQUIRED)

# Writes a shader's SPIR-V as a list of numbers. Further arguments go to the compiler.
function(tessera_compile_shader target shader output)
    set(source_root ${PROJECT_SOURCE_DIR}/src)
    set(words ${PROJECT_BINARY_DIR}/shaders/${output})
    add_custom_command(
        OUTPUT ${words}
        COMMAND ${GLSLC} --target-env=vulkan1.2 -Werror -mfmt=num ${ARGN} -I ${source_root} -MD -MF ${words}.d -o ${words}
            ${source_root}/${shader}
        DEPENDS ${source_root}/${shader}
        DEPFILE ${words}.d
        COMMENT "Compiling shader ${output}"
        VERBATIM)
    target_sources(${target} PRIVATE ${words})
endfunction()

# Compiles each shader, such as present/glow.frag, and lets the target's code include "present/glow.frag.hpp"
# for the constant tessera::shaders::glow_frag.
function(tessera_embed_shaders target)
    set(source_root ${PROJECT_SOURCE_DIR}/src)
    set(output_root ${PROJECT_BINARY_DIR}/shaders)
    foreach(path IN LISTS ARGN)
        file(RELATIVE_PATH shader ${source_root} ${path})
        cmake_path(GET shader FILENAME file)
        string(MAKE_C_IDENTIFIER ${file} name)
        string(MD5 digest ${shader})
        string(SUBSTRING ${digest} 0 16 id)
        tessera_compile_shader(${target} ${shader} ${shader}.inc)
        # A shader that reads tables, even through a file of its own, is compiled for both kinds: see gpu/table.glsl.
        execute_process(COMMAND ${GLSLC} -M -I ${source_root} ${path} OUTPUT_VARIABLE includes COMMAND_ERROR_IS_FATAL ANY)
        set(other_words "")
        set(other_code "")
        if(includes MATCHES "gpu/table[.]glsl")
            tessera_compile_shader(${target} ${shader} ${shader}.storage.inc -DTABLES_IN_STORAGE_BUFFERS)
            set(other_words "inline constexpr std::uint32_t ${name}_storage_words[] = {\n#include \"${file}.storage.inc\"\n};\n")
            set(other_code ", nullptr, ${name}_storage_words")
        endif()
        configure_file(${PROJECT_SOURCE_DIR}/cmake/shader.hpp.in ${output_root}/${shader}.hpp @ONLY)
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
