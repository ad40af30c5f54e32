saber_library(transplant USES saber_recommend saber_writing PRIVATELY fmt::fmt)
