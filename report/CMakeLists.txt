saber_library(report USES saber_core PRIVATELY fmt::fmt)
