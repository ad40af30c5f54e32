saber_library(reuse_report USES saber_report saber_amplify saber_recommend saber_transplant saber_witness_tests saber_patches
  PRIVATELY fmt::fmt nlohmann_json::nlohmann_json)
