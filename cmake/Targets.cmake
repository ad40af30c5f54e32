# How every target is declared. A target takes all the sources of its folder, so adding a file needs no edit here.

option(SABER_WERROR "Treat warnings as errors" ON)
option(SABER_SANITIZE "Build with ASan, UBSan and coverage for libFuzzer" OFF)

# The build tree has the layout of an installation, so saber finds its parts in the same way in both.
set(SABER_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(SABER_PARTS_DIR ${PROJECT_BINARY_DIR}/lib/saber)

add_library(saber_options INTERFACE)
target_include_directories(saber_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(saber_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${SABER_WERROR}>:-Werror>)

function(saber_add_folder folder)
  file(GLOB present CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
  if(present)
    add_subdirectory(${folder})
  endif()
endfunction()

function(saber_targets_below folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner IN LISTS folders)
    saber_targets_below(${inner} below)
    list(APPEND targets ${below})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# The arguments that all kinds of target share:
#   HOT        runs once per generated call, so it is worth -O2; the rest is built with the quicker -O1
#   SOURCES    instead of the folder's *.cpp
#   USES       libraries that its headers need
#   PRIVATELY  libraries that only its sources need
macro(saber_parse_target)
  cmake_parse_arguments(arg "HOT" "" "SOURCES;USES;PRIVATELY" ${ARGN})
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
endmacro()

macro(saber_configure_target target)
  target_link_libraries(${target} PUBLIC saber_options ${arg_USES} PRIVATE ${arg_PRIVATELY})
  if(NOT arg_HOT)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endmacro()

function(saber_library name)
  saber_parse_target(${ARGN})
  add_library(saber_${name} STATIC ${arg_SOURCES})
  saber_configure_target(saber_${name})
endfunction()

function(saber_program name folder)
  saber_parse_target(${ARGN})
  add_executable(${name} ${arg_SOURCES})
  saber_configure_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
endfunction()

# Makes `test_<name>`. Tests are not optimised: that would take longer than running them.
function(saber_test name)
  saber_parse_target(${ARGN})
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE saber_options ${arg_USES} GTest::gmock_main)
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  add_test(NAME ${name} COMMAND test_${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
endfunction()
