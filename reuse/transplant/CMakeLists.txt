saber_library(transplant USES saber_writing PRIVATELY fmt::fmt)
