saber_library(reuse_report USES saber_report saber_reuse PRIVATELY fmt::fmt nlohmann_json::nlohmann_json)
