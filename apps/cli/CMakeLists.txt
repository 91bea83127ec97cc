find_package(CLI11 REQUIRED)
find_package(meshoptimizer REQUIRED)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "${TESSERA_FOREIGN_SOURCES}")
add_executable(tessera_cli ${sources})
set_target_properties(tessera_cli PROPERTIES OUTPUT_NAME tessera)
set_property(SOURCE options.cpp PROPERTY COMPILE_DEFINITIONS TESSERA_VERSION="${PROJECT_VERSION}")
target_include_directories(tessera_cli PRIVATE .)
target_link_libraries(tessera_cli PRIVATE
    tessera::window CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::ASSIMP meshoptimizer::meshoptimizer)
install(TARGETS tessera_cli)
