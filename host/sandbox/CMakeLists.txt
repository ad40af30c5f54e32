saber_program(saber-sandbox ${SABER_PARTS_DIR} PRIVATELY saber_host PkgConfig::seccomp)
add_subdirectory(preload)
