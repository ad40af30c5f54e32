saber_library(baseline USES saber_analysis)
