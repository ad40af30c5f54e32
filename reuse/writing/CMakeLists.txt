saber_library(writing USES saber_recommend saber_ir_protocol PRIVATELY saber_compiler_flags fmt::fmt)
