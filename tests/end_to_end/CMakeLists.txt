# Any suite can run the real program by using this library.
saber_library(harness SOURCES harness.cpp USES saber_host saber_test_support nlohmann_json::nlohmann_json)
target_compile_definitions(saber_harness PRIVATE SABER_BIN_DIR="${SABER_BIN_DIR}")
target_compile_options(saber_harness PRIVATE -O0)
add_dependencies(saber_harness saber)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
saber_test(end_to_end SOURCES ${tests} USES saber_harness)
