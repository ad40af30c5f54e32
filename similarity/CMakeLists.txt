saber_library(similarity USES saber_core saber_evidence saber_host saber_metamorphic saber_traces PRIVATELY fmt::fmt)
add_subdirectory(debug)
add_subdirectory(scope)
