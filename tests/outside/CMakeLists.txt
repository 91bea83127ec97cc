# A project of someone else's, which scripts/test-packages builds.
cmake_minimum_required(VERSION 3.25)
project(outside CXX)

if(FETCH_FROM)
    include(FetchContent)
    FetchContent_Declare(tessera GIT_REPOSITORY ${FETCH_FROM} GIT_TAG HEAD)
    FetchContent_MakeAvailable(tessera)
    if(TARGET tessera_cli OR TARGET tessera_tests)
        message(FATAL_ERROR "only the library was asked for")
    endif()
else()
    find_package(tessera 0.2 REQUIRED)
    tessera_add_game(walk ../walk/walk.cpp)
endif()

add_executable(first_picture first_picture.cpp)
target_link_libraries(first_picture PRIVATE tessera::tessera)
