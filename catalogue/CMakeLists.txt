saber_library(catalogue USES saber_driver saber_compiler_flags PRIVATELY saber_index fmt::fmt)
add_subdirectory(builder)
