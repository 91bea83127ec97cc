add_executable(tessera_benchmarks main.cpp inputs.cpp scenes.cpp operations.cpp soak.cpp)
add_dependencies(tessera_benchmarks tessera_cli)
target_compile_definitions(tessera_benchmarks PRIVATE TESSERA_PROGRAM="$<TARGET_FILE:tessera_cli>")
target_link_libraries(tessera_benchmarks PRIVATE tessera::window fmt::fmt)
