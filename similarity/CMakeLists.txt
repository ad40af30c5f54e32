saber_library(similarity USES saber_evidence PRIVATELY saber_host)
