saber_library(study HOT USES saber_conversion)
