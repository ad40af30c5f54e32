saber_library(writing USES saber_recommend PRIVATELY saber_compiler_flags fmt::fmt)
