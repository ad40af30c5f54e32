saber_test(store USES saber_store saber_test_support)
