# An installation has the layout of the build tree: bin/, lib/ and share/. Include this after the layers, and before
# the tests and benchmarks.

saber_targets_below(${PROJECT_SOURCE_DIR} targets)
foreach(target IN LISTS targets)
  foreach(kind RUNTIME LIBRARY)
    get_property(place TARGET ${target} PROPERTY ${kind}_OUTPUT_DIRECTORY)
    if(place STREQUAL SABER_BIN_DIR OR place STREQUAL SABER_PARTS_DIR)
      cmake_path(RELATIVE_PATH place BASE_DIRECTORY ${PROJECT_BINARY_DIR})
      install(TARGETS ${target} DESTINATION ${place})
      string(APPEND installed_files " ${place}/$<TARGET_FILE_NAME:${target}>")
      if(NOT target STREQUAL "saber")
        add_dependencies(saber ${target})
      endif()
    endif()
  endforeach()
endforeach()
install(FILES ${SABER_CATALOGUE} ${SABER_CATCH2_OBJECT} ${SABER_PARTS_DIR}/source-version DESTINATION lib/saber)
add_dependencies(saber catalogue saber-catch2 source_version)
string(APPEND installed_files " lib/saber/catalogue lib/saber/saber-catch2.o lib/saber/source-version")
set_source_files_properties(cli/commands/doctor.cpp TARGET_DIRECTORY saber
  PROPERTIES COMPILE_DEFINITIONS "SABER_INSTALLED_FILES=\"${installed_files}\"")

include(CMakePackageConfigHelpers)
file(COPY cmake/package/ DESTINATION ${PROJECT_BINARY_DIR}/lib/cmake/Saber)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/package/SaberConfig.cmake cmake/package/compile.sh)
write_basic_package_version_file(lib/cmake/Saber/SaberConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake DESTINATION lib)

# cli/CMakeLists.txt has saber write the man page and the completions.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share DESTINATION .)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/saber)
install(DIRECTORY docs samples DESTINATION share/doc/saber PATTERN .saber EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The saber project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "find C and C++ functions that behave alike")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "saber compiles sources, runs each function on generated inputs in a sandbox,\nand tries to refute every match before it reports one.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Beside the libraries: the compiler that saber runs, which brings the standard headers and a linker, and Git.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${LLVM_VERSION_MAJOR}, git")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, graphviz, libclang-rt-${LLVM_VERSION_MAJOR}-dev, libgtest-dev, lld-${LLVM_VERSION_MAJOR}, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "catch2, doctest-dev")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
