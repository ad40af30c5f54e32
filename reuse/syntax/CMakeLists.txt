find_library(LIBCLANG NAMES clang-19 clang HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
saber_program(saber-syntax ${SABER_PARTS_DIR} PRIVATELY saber_core llvm_headers ${LIBCLANG})
