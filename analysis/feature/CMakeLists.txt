saber_library(feature USES saber_baseline)
