saber_library(patches USES saber_source saber_diff PRIVATELY saber_index fmt::fmt)
