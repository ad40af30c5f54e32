saber_library(conversion HOT USES saber_execution)
