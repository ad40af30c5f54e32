saber_library(wrapper SOURCES invocation.cpp build_log.cpp USES saber_compiler_flags saber_kept_module)

# saber-c++ is a program of its own, not a link, so that it is C++ under any name and through any link.
saber_program(saber-cc ${SABER_BIN_DIR} SOURCES main.cpp PRIVATELY saber_catch2_linking saber_wrapper)
saber_program(saber-c++ ${SABER_BIN_DIR} SOURCES main.cpp PRIVATELY saber_catch2_linking saber_wrapper)
target_compile_definitions(saber-cc PRIVATE SABER_WRAPPED_COMPILER=kClang)
target_compile_definitions(saber-c++ PRIVATE SABER_WRAPPED_COMPILER=kClangCxx)
add_dependencies(saber-cc saber-catch2 saber-plugin)
add_dependencies(saber-c++ saber-catch2 saber-plugin)

saber_library(build SOURCES build.cpp build_outputs.cpp USES saber_index PRIVATELY saber_wrapper)
