saber_test(frameworks USES saber_harness)
