saber_headers(ir_protocol SOURCES flow.h service.h USES saber_core)

file(GLOB reading CONFIGURE_DEPENDS source/*.cpp describe/*.cpp)
file(GLOB rewriting CONFIGURE_DEPENDS compile/*.cpp)
saber_program(saber-ir ${SABER_PARTS_DIR}
  SOURCES main.cpp backend.cpp ${reading} ${rewriting}
  PRIVATELY saber_abi saber_host saber_ir_protocol saber_kept_module llvm_shared)

# Parsing LLVM's headers is most of the cost of each file. Unlike a precompiled header, this suits ccache.
set_target_properties(saber-ir PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${reading} PROPERTIES UNITY_GROUP reading)
set_source_files_properties(${rewriting} PROPERTIES UNITY_GROUP rewriting)
