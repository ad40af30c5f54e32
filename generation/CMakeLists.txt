saber_library(generation HOT USES saber_core)
