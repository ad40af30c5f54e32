# This program runs only during the build, so it is not installed. It finds saber's parts from its own folder.
saber_program(saber-study-catalogue ${PROJECT_BINARY_DIR}/build-bin PRIVATELY saber_catalogue)

cmake_path(SET wrappers NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../wrappers)
file(GLOB sources CONFIGURE_DEPENDS ${wrappers}/*)
add_custom_command(OUTPUT ${SABER_CATALOGUE}
  COMMAND saber-study-catalogue ${wrappers} ${SABER_CATALOGUE}
  DEPENDS saber-study-catalogue saber-ir saber-solver saber-templates saber-worker ${sources}
  COMMENT "Studying the catalogue of library functions")
add_custom_target(catalogue DEPENDS ${SABER_CATALOGUE} SOURCES ${sources})
