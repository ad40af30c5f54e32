saber_library(scope USES saber_similarity PRIVATELY fmt::fmt)
