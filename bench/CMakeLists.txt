saber_program(saber-measure ${PROJECT_BINARY_DIR}/bench-bin SOURCES throughput/measure.cpp PRIVATELY saber_driver)
add_dependencies(saber-measure saber)
