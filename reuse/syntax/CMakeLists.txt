saber_headers(syntax_protocol SOURCES syntax.h USES saber_core)

find_library(LIBCLANG NAMES clang-19 clang HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
saber_program(saber-syntax ${SABER_PARTS_DIR} PRIVATELY saber_syntax_protocol saber_kept_module llvm_headers ${LIBCLANG})
