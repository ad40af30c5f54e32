saber_headers(templates_protocol SOURCES protocol.h USES saber_core)

# A plugin for clang's front end. It finds Clang's symbols in the clang that loads it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(saber-templates MODULE ${sources})
target_link_libraries(saber-templates PRIVATE saber_options saber_kept_module saber_templates_protocol llvm_headers)
target_compile_options(saber-templates PRIVATE $<$<CONFIG:Release>:-O1>)
# Parsing Clang's headers is most of the cost of each file.
set_target_properties(saber-templates PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${SABER_PARTS_DIR}
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
