saber_library(recommend USES saber_source saber_analysis saber_store PRIVATELY fmt::fmt)
