saber_headers(recorder_protocol SOURCES exchange.h hooks.h plan.h USES saber_core)

# Preloaded into users' programs, plain C ones too. It links the C++ library statically and exports none of it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(saber-recorder MODULE ${sources})
target_link_libraries(saber-recorder PRIVATE saber_recorder_protocol)
target_compile_options(saber-recorder PRIVATE -ftls-model=initial-exec -fno-builtin-malloc -fno-builtin-calloc)
target_link_options(saber-recorder PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections LINKER:-z,now)
set_target_properties(saber-recorder PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${SABER_PARTS_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
