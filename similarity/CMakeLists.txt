saber_library(similarity HOT USES saber_evidence PRIVATELY saber_host)
