# Makes two targets of a game's sources: NAME, a module for `tessera play`, and NAME_release, a program that holds all
# of the code.
function(tessera_add_game name)
    add_library(${name} MODULE ${ARGN})
    set_target_properties(${name} PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden)
    set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)  # Clang's tools refuse the next flag.
    # GCC's unique symbols would keep an old module loaded.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
    get_target_property(kind tessera::window TYPE)
    if(kind STREQUAL "SHARED_LIBRARY")
        target_link_libraries(${name} PRIVATE tessera::window)
    else()
        # It takes the library from the program that loads it.
        target_link_libraries(${name} PRIVATE tessera::headers $<$<PLATFORM_ID:Windows,Darwin>:tessera::program>)
    endif()

    add_executable(${name}_release ${ARGN})
    target_compile_definitions(${name}_release PRIVATE TESSERA_GAME_TITLE="${name}")
    target_link_libraries(${name}_release PRIVATE tessera::window)
endfunction()
