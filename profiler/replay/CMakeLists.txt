saber_library(replay HOT USES saber_evidence saber_jit saber_guards)
