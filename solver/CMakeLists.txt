saber_headers(solver_protocol SOURCES protocol.h USES saber_evidence)

file(GLOB comparing CONFIGURE_DEPENDS code/*.cpp identical/*.cpp)
file(GLOB terms CONFIGURE_DEPENDS terms/*.cpp)
file(GLOB encoding CONFIGURE_DEPENDS encoding/*.cpp)
file(GLOB queries CONFIGURE_DEPENDS main.cpp queries/*.cpp)
saber_program(saber-solver ${SABER_PARTS_DIR}
  SOURCES ${comparing} ${terms} ${encoding} ${queries}
  PRIVATELY saber_host saber_ir saber_solver_protocol PkgConfig::z3)

# Parsing LLVM's headers is most of the cost of each file.
set_target_properties(saber-solver PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(group comparing terms encoding queries)
  set_source_files_properties(${${group}} PROPERTIES UNITY_GROUP ${group})
endforeach()
