saber_library(metamorphic HOT USES saber_core)
