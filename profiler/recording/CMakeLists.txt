saber_library(recording USES saber_core saber_host saber_store)
