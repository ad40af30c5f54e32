saber_library(cli
  SOURCES code_base_names.cpp command.cpp help.cpp options.cpp output.cpp parse.cpp
  USES saber_core saber_host saber_report
  PRIVATELY CLI11::CLI11 fmt::fmt)
set_source_files_properties(help.cpp PROPERTIES COMPILE_DEFINITIONS SABER_VERSION="${PROJECT_VERSION}")
# Optimising CLI11 takes longer than all the command lines that it will ever read.
set_source_files_properties(parse.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Commands register themselves, so they are linked as objects: from a library the linker would drop them.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
# The commands that run functions cannot be linked without the profiler's driver and the detector.
file(GLOB driver CONFIGURE_DEPENDS ../profiler/driver/*.cpp)
if(driver AND EXISTS ${PROJECT_SOURCE_DIR}/similarity/detect.cpp)
  target_link_libraries(saber_cli PUBLIC $<TARGET_NAME_IF_EXISTS:saber_driver>)
else()
  list(FILTER commands EXCLUDE REGEX "/(compare|detect|list)\\.cpp$")
endif()
saber_program(saber ${SABER_BIN_DIR} SOURCES main.cpp ${commands} PRIVATELY saber_cli fmt::fmt)

foreach(library IN ITEMS saber_store saber_index saber_build saber_recording saber_similarity)
  target_link_libraries(saber PRIVATE $<TARGET_NAME_IF_EXISTS:${library}>)
endforeach()

foreach(part IN ITEMS saber-ir saber-worker saber-plugin saber-cc saber-c++ saber-recorder)
  if(TARGET ${part})
    add_dependencies(saber ${part})
  endif()
endforeach()
