cmake_minimum_required(VERSION 3.25)
project(saber VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

# The layers, lowest first. A folder may use only those before it.
set(SABER_LAYERS core host metamorphic traces store runtime instrument layout generation evidence solver profiler
  driver catalogue similarity analysis reuse report cli)
foreach(layer IN LISTS SABER_LAYERS)
  saber_add_folder(${layer})
endforeach()
include(cmake/SourceVersion.cmake)
include(cmake/Install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
saber_add_folder(bench)

if(SABER_SANITIZE)
  include(cmake/Sanitizers.cmake)
endif()
