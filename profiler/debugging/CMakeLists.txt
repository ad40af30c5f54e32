saber_library(debugging USES saber_pairs)
