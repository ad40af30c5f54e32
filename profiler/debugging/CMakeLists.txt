saber_library(debugging USES saber_pairs saber_protocol)
