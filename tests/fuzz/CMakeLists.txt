add_executable(fuzz fuzz.cpp)
target_link_libraries(fuzz PRIVATE tessera::tessera)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
