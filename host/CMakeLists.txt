saber_library(host USES saber_core fmt::fmt Threads::Threads PRIVATELY saber_sandbox_protocol PkgConfig::xxhash)
add_subdirectory(sandbox)
