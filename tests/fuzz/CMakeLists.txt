saber_library(fuzz_targets SOURCES targets.cpp USES saber_host
  PRIVATELY saber_cli saber_index saber_wrapper saber_recording saber_source)
target_compile_options(saber_fuzz_targets PRIVATE -O0)

saber_test(fuzz SOURCES fuzz_test.cpp USES saber_fuzz_targets)

if(SABER_SANITIZE)
  saber_program(saber-fuzz ${PROJECT_BINARY_DIR}/test-bin SOURCES main.cpp PRIVATELY saber_fuzz_targets)
  target_link_options(saber-fuzz PRIVATE -fsanitize=fuzzer)
endif()
