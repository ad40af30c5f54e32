saber_library(protocol USES saber_evidence)
