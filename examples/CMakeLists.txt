find_package(Vulkan REQUIRED)

foreach(source first_picture.cpp custom_stage.cpp builder.cpp host_image/host_image.cpp)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE tessera::tessera)
endforeach()
target_link_libraries(builder PRIVATE tessera::window)
target_link_libraries(host_image PRIVATE Vulkan::Vulkan)

tessera_add_game(walk walk/walk.cpp)
