saber_library(scope USES saber_analysis PRIVATELY fmt::fmt)
