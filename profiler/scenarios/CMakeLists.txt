saber_library(scenarios USES saber_study PRIVATELY fmt::fmt-header-only)
