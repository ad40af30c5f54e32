saber_headers(catch2_linking SOURCES linking.h)

add_library(saber_catch2 OBJECT run_test.cpp)
target_link_libraries(saber_catch2 PRIVATE saber_catch2_linking saber_recorder_protocol)
# Users' programs have no sanitizer's runtime. Without a PLT, even one that is linked at a fixed address asks the
# dynamic loader for the recorder.
set_source_files_properties(run_test.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-fno-plt")
add_custom_command(OUTPUT ${SABER_CATCH2_OBJECT} DEPENDS saber_catch2 $<TARGET_OBJECTS:saber_catch2>
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:saber_catch2> ${SABER_CATCH2_OBJECT})
add_custom_target(saber-catch2 DEPENDS ${SABER_CATCH2_OBJECT})
