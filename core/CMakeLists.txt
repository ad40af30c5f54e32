saber_library(core HOT)
