add_subdirectory(flags)
add_subdirectory(templates)

saber_library(index USES saber_store saber_compiler_flags saber_kept_module saber_templates_protocol
  PRIVATELY nlohmann_json::nlohmann_json PkgConfig::elf)
