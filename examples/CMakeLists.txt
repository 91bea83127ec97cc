add_executable(first_picture first_picture.cpp)
target_link_libraries(first_picture PRIVATE tessera::tessera)
add_test(NAME first_picture COMMAND first_picture)
