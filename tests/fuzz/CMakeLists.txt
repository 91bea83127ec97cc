# One libFuzzer target for each kind of file. scripts/fuzz builds and runs them.
foreach(suffix vox glb toml pal)
    add_executable(fuzz_${suffix} fuzz.cpp)
    target_compile_definitions(fuzz_${suffix} PRIVATE SUFFIX="${suffix}")
    target_link_libraries(fuzz_${suffix} PRIVATE tessera::tessera)
    target_link_options(fuzz_${suffix} PRIVATE -fsanitize=fuzzer)
endforeach()
