saber_test(debug USES saber_harness)
