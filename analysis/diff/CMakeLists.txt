saber_library(diff USES saber_analysis)
