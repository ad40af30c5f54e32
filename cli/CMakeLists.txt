saber_program(saber ${SABER_BIN_DIR} SOURCES main.cpp ${commands}
  PRIVATELY saber_cli saber_driver saber_store saber_index saber_build saber_recording saber_similarity fmt::fmt)
add_dependencies(saber saber-ir saber-worker saber-plugin saber-cc saber-c++ saber-recorder)
