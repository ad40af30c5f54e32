add_subdirectory(flags)

saber_library(index USES saber_store saber_compiler_flags saber_kept_module
  PRIVATELY nlohmann_json::nlohmann_json PkgConfig::elf)
