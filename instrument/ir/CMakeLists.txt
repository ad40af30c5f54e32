saber_headers(ir_protocol SOURCES flow.h line_table.h mutation.h service.h USES saber_core)

# saber-solver links this too, so that it reads and checks a function exactly as saber-ir does.
file(GLOB reading CONFIGURE_DEPENDS source/*.cpp describe/*.cpp)
file(GLOB rewriting CONFIGURE_DEPENDS compile/*.cpp)
saber_library(ir SOURCES backend.cpp ${reading} ${rewriting}
  USES saber_abi saber_host saber_ir_protocol saber_kept_module llvm_shared)
saber_program(saber-ir ${SABER_PARTS_DIR} SOURCES main.cpp mutate.cpp PRIVATELY saber_ir)

# Parsing LLVM's headers is most of the cost of each file. Unlike a precompiled header, this suits ccache.
set_target_properties(saber_ir PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${reading} PROPERTIES UNITY_GROUP reading)
set_source_files_properties(${rewriting} PROPERTIES UNITY_GROUP rewriting)
