saber_library(host USES saber_core fmt::fmt Threads::Threads PRIVATELY PkgConfig::xxhash)
add_subdirectory(sandbox)
