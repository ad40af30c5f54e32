add_library(saber-tmpdir MODULE mkstemp.cpp)
target_link_libraries(saber-tmpdir PRIVATE saber_options)
set_target_properties(saber-tmpdir PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${SABER_PARTS_DIR})
