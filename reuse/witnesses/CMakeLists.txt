saber_library(witness_tests USES saber_writing saber_diff PRIVATELY saber_amplify fmt::fmt)
