saber_library(pairs HOT USES saber_study)
