find_package(CLI11 REQUIRED)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "${TESSERA_FOREIGN_SOURCES}")
add_executable(tessera_cli ${sources})
add_executable(tessera::program ALIAS tessera_cli)
set_target_properties(tessera_cli PROPERTIES OUTPUT_NAME tessera EXPORT_NAME program)
target_include_directories(tessera_cli PRIVATE .)
target_link_libraries(tessera_cli PRIVATE
    tessera_window tessera CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::ASSIMP
    PkgConfig::TESSERA_IMGUI meshoptimizer::meshoptimizer)
if(NOT BUILD_SHARED_LIBS)
    # A game's module may call any of the library.
    set_target_properties(tessera_cli PROPERTIES
        ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,tessera,tessera_window")
endif()
