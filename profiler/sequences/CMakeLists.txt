saber_library(sequences USES saber_study PRIVATELY fmt::fmt-header-only)
