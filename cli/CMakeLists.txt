file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
saber_library(cli
  SOURCES ${sources}
  USES saber_core saber_host saber_report
  PRIVATELY CLI11::CLI11 fmt::fmt)
set_source_files_properties(help.cpp PROPERTIES COMPILE_DEFINITIONS SABER_VERSION="${PROJECT_VERSION}")
# Optimising CLI11 takes longer than all the command lines that it will ever read.
set_source_files_properties(parse.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Commands register themselves, so they are linked as objects: from a library the linker would drop them.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
saber_program(saber ${SABER_BIN_DIR} SOURCES main.cpp ${commands}
  PRIVATELY saber_cli saber_driver saber_store saber_index saber_build saber_recording saber_similarity fmt::fmt)
add_dependencies(saber saber-ir saber-worker saber-plugin saber-cc saber-c++ saber-recorder)
