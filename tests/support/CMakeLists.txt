saber_library(test_support USES saber_host)
target_compile_definitions(saber_test_support PRIVATE SABER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
