saber_test(profiler USES saber_pairs saber_wording saber_test_support)
add_dependencies(test_profiler saber-ir)
# Parsing the test framework's headers is most of the cost of each file.
set_target_properties(test_profiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
