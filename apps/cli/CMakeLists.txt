find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tessera_cli ${sources})
set_target_properties(tessera_cli PROPERTIES OUTPUT_NAME tessera)
target_compile_definitions(tessera_cli PRIVATE TESSERA_VERSION="${PROJECT_VERSION}")
target_link_libraries(tessera_cli PRIVATE tessera::window CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
install(TARGETS tessera_cli)
