saber_library(compiler_flags USES saber_host)
