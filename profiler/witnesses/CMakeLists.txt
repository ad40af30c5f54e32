saber_library(witnesses USES saber_pairs saber_sequences PRIVATELY fmt::fmt-header-only)
