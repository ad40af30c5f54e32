saber_library(witness_tests USES saber_writing saber_diff PRIVATELY saber_amplify saber_compiler_flags fmt::fmt)
