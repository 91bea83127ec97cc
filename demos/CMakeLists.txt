# The scenes that demo:NAME reaches. The library knows them only by src/formats/demo_scenes.hpp.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(tessera_demos OBJECT ${sources})
set_target_properties(tessera_demos PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(tessera_demos PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(tessera_demos PRIVATE tessera_headers fmt::fmt)
