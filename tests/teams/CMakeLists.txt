saber_test(teams USES saber_cli saber_harness)
# Parsing the test framework's headers is most of the cost of each file.
set_target_properties(test_teams PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(test_teams PRIVATE SABER_BUILD_DIR="${PROJECT_BINARY_DIR}")
