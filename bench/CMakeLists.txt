saber_program(saber-measure ${PROJECT_BINARY_DIR}/bench-bin SOURCES throughput/measure.cpp PRIVATELY saber_driver)
add_dependencies(saber-measure saber)

if(BUILD_TESTING)
  saber_program(saber-proofs ${PROJECT_BINARY_DIR}/bench-bin SOURCES proofs/main.cpp PRIVATELY saber_solver_trials fmt::fmt)
endif()
saber_program(saber-witnesses ${PROJECT_BINARY_DIR}/bench-bin SOURCES native_witnesses/main.cpp
  PRIVATELY saber_witness_tests saber_wording fmt::fmt)
add_dependencies(saber-witnesses saber)
