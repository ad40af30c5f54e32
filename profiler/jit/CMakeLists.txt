saber_library(jit USES saber_core saber_guards PRIVATELY llvm_shared)
