saber_library(writing USES saber_source saber_analysis saber_ir_protocol PRIVATELY saber_compiler_flags fmt::fmt)
