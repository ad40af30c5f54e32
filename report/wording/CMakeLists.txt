saber_library(wording USES saber_evidence PRIVATELY fmt::fmt)
