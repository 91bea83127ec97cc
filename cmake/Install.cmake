include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tessera)
foreach(target tessera_headers tessera tessera_window tessera_cli)
    if(TARGET ${target})
        install(TARGETS ${target} EXPORT tesseraTargets
                RUNTIME COMPONENT program
                LIBRARY COMPONENT program NAMELINK_COMPONENT dev
                ARCHIVE COMPONENT dev)
    endif()
endforeach()
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)

configure_file(cmake/tesseraConfig.cmake.in tesseraConfig.cmake @ONLY)
write_basic_package_version_file(tesseraConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY include/tessera TYPE INCLUDE COMPONENT dev)
install(EXPORT tesseraTargets NAMESPACE tessera:: DESTINATION ${package_folder} COMPONENT dev)
install(FILES ${PROJECT_BINARY_DIR}/tesseraConfig.cmake ${PROJECT_BINARY_DIR}/tesseraConfigVersion.cmake
              cmake/Dependencies.cmake cmake/Game.cmake
        DESTINATION ${package_folder} COMPONENT dev)

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Tessera project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME tessera)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
# The loader is opened at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_DEV_PACKAGE_NAME libtessera-dev)
set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
set(needed "tessera (= ${PROJECT_VERSION})" libglm-dev libexpected-dev libvulkan-dev)
if(NOT BUILD_SHARED_LIBS)
    list(APPEND needed pkg-config libfmt-dev nlohmann-json3-dev glslang-dev glslang-tools spirv-tools
         libmeshoptimizer-dev libtomlplusplus-dev libtinygltf-dev libdraco-dev libwebp-dev libspng-dev libstb-dev
         libcgif-dev zlib1g-dev libglfw3-dev libimgui-dev)
endif()
list(JOIN needed ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS)
include(CPack)
