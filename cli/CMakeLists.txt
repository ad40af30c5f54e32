file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
saber_library(cli
  SOURCES ${sources}
  USES saber_core saber_host saber_report saber_scope
  PRIVATELY CLI11::CLI11 PkgConfig::yaml fmt::fmt)
set_source_files_properties(help.cpp PROPERTIES COMPILE_DEFINITIONS SABER_VERSION="${PROJECT_VERSION}")
# Optimising CLI11 takes longer than it would ever save in parsing command lines.
set_source_files_properties(parse.cpp PROPERTIES COMPILE_OPTIONS -O0)

# Commands register themselves, so they are linked as objects: from a library the linker would drop them.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
saber_program(saber ${SABER_BIN_DIR} SOURCES main.cpp ${commands}
  PRIVATELY saber_cli saber_driver saber_store saber_index saber_build saber_refresh saber_recording saber_debug saber_feature saber_refactor fmt::fmt
    saber_reuse_report saber_revisions saber_diff_report)

# These derive from the table of options, so saber writes them itself.
add_custom_command(TARGET saber POST_BUILD WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
  COMMAND saber manual -o share/man/man1/saber.1
  COMMAND saber completion bash -o share/bash-completion/completions/saber
  COMMAND saber completion zsh -o share/zsh/vendor-completions/_saber
  COMMAND saber completion fish -o share/fish/vendor_completions.d/saber.fish)
