# How every target is declared. A target takes all the sources of its folder, so adding a file needs no edit here.

option(SABER_WERROR "Treat warnings as errors" ON)
option(SABER_SANITIZE "Build with ASan, UBSan and coverage for libFuzzer" OFF)

# The build tree has the layout of an installation, so saber finds its parts in the same way in both.
set(SABER_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(SABER_PARTS_DIR ${PROJECT_BINARY_DIR}/lib/saber)
set(SABER_CATALOGUE ${SABER_PARTS_DIR}/catalogue)
set(SABER_CATCH2_OBJECT ${SABER_PARTS_DIR}/saber-catch2.o)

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
#   HOT        runs once per generated call or candidate pair, so it is worth -O2; the rest is built with the quicker -O1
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

# Headers that two programs share, such as the format of their messages. Using them links neither program.
function(saber_headers name)
  saber_parse_target(${ARGN})
  add_library(saber_${name} INTERFACE ${arg_SOURCES})
  target_link_libraries(saber_${name} INTERFACE saber_options ${arg_USES})
endfunction()

function(saber_program name folder)
  saber_parse_target(${ARGN})
  add_executable(${name} ${arg_SOURCES})
  saber_configure_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})
endfunction()

# Makes `test_<name>`, and the CTest test `<name>.<Suite>.<Case>` for each of its cases. Tests are not optimised: that
# would take longer than running them.
function(saber_test name)
  saber_parse_target(${ARGN})
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE saber_options ${arg_USES} GTest::gmock_main)
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. EXTRA_ARGS --gtest_brief=1 NO_PRETTY_VALUES
    DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
    PROPERTIES TIMEOUT 1200 FIXTURES_REQUIRED test_cache ENVIRONMENT SABER_TEST_CACHE=${SABER_TEST_CACHE})
endfunction()

# Makes the CTest test `<name>.<Class>.<method>` for each case of `<name>_test.py`. The cases of a class that has a
# `setUpClass` share its work, so they are the one test `<name>.<Class>`.
#   PYTHON       instead of the first python3 on PATH
#   ENVIRONMENT  variables to set besides SABER, the path of the program
function(saber_python_test name)
  cmake_parse_arguments(arg "" "PYTHON" "ENVIRONMENT" ${ARGN})
  if(NOT arg_PYTHON)
    set(arg_PYTHON python3)
  endif()
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  file(READ ${script} text)
  string(REGEX MATCHALL "\n(class [A-Za-z0-9_]+|    def (setUpClass|test[A-Za-z0-9_]*))\\(" definitions "${text}")
  foreach(definition IN LISTS definitions)
    if(definition MATCHES "class (.*)\\(")
      set(class ${CMAKE_MATCH_1})
    elseif(definition MATCHES "def (test.*)\\(")
      list(APPEND cases ${class}.${CMAKE_MATCH_1})
    else()
      list(APPEND whole_classes ${class})
    endif()
  endforeach()
  foreach(class IN LISTS whole_classes)
    list(TRANSFORM cases REPLACE "^${class}\\..*" ${class})
  endforeach()
  if(NOT cases)
    message(FATAL_ERROR "${script} has no test cases")
  endif()
  list(REMOVE_DUPLICATES cases)
  foreach(case IN LISTS cases)
    add_test(NAME ${name}.${case} COMMAND ${arg_PYTHON} -B ${script} ${case})
    set_property(TEST ${name}.${case} PROPERTY TIMEOUT 1200)
    set_property(TEST ${name}.${case} PROPERTY ENVIRONMENT SABER=${SABER_BIN_DIR}/saber ${arg_ENVIRONMENT})
  endforeach()
endfunction()
