saber_library(debug USES saber_analysis)
