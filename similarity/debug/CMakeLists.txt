saber_library(debug USES saber_similarity saber_driver saber_recording PRIVATELY fmt::fmt)
