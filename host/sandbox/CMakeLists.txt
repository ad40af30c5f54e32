saber_headers(sandbox_protocol SOURCES request.h USES saber_core)
saber_program(saber-sandbox ${SABER_PARTS_DIR} PRIVATELY saber_host PkgConfig::seccomp)
add_subdirectory(preload)
