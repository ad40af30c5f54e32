saber_test(matching USES saber_harness)
