saber_library(refactor USES saber_analysis)
