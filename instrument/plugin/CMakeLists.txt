saber_headers(kept_module SOURCES kept_module.h USES saber_core)

# The entry needs no LLVM symbol, so any clang can load it and be told that it is the wrong one.
add_library(saber-plugin MODULE entry.cpp)
target_link_libraries(saber-plugin PRIVATE ${CMAKE_DL_LIBS})

file(GLOB passes CONFIGURE_DEPENDS *.cpp)
list(FILTER passes EXCLUDE REGEX "/entry\\.cpp$")
# The probes must choose the same functions and parameters as saber-ir, so they share its code for that.
file(GLOB probes CONFIGURE_DEPENDS probes/*.cpp ../ir/source/call_abi.cpp ../ir/source/inventory.cpp ../ir/source/names.cpp)
add_library(saber-passes MODULE ${passes} ${probes})
target_link_libraries(saber-passes PRIVATE saber_catch2_linking saber_kept_module saber_recorder_protocol)
set_target_properties(saber-passes PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(recording_probes.cpp ${probes} PROPERTIES UNITY_GROUP probes)
add_dependencies(saber-plugin saber-passes)

foreach(module saber-plugin saber-passes)
  target_link_libraries(${module} PRIVATE saber_options llvm_headers)
  target_compile_options(${module} PRIVATE $<$<CONFIG:Release>:-O1>)
  set_target_properties(${module} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${SABER_PARTS_DIR})
endforeach()
