saber_library(refresh USES saber_index PRIVATELY saber_build)
