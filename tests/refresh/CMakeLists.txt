saber_test(refresh USES saber_harness SQLite::SQLite3)
set_target_properties(test_refresh PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
