saber_headers(abi SOURCES abi.h USES saber_core)
saber_add_folder(guards)
saber_add_folder(recorder)
saber_add_folder(catch2)
