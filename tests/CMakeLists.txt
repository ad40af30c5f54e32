find_package(GTest REQUIRED)
include(GoogleTest)

# Each case runs in a process of its own. They share costly results through this folder (see support/cache.h), which
# CTest empties at the start of every run.
set(SABER_TEST_CACHE ${PROJECT_BINARY_DIR}/test-cache)
add_test(NAME empty_test_cache COMMAND ${CMAKE_COMMAND} -E rm -rf ${SABER_TEST_CACHE})
set_tests_properties(empty_test_cache PROPERTIES FIXTURES_SETUP test_cache)

add_subdirectory(support)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(REMOVE_ITEM suites support/CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
