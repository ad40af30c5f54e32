saber_test(confinement USES saber_harness)
# Parsing the test framework's headers is most of the cost of each file.
set_target_properties(test_confinement PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
