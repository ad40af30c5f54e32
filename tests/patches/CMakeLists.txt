saber_test(patches USES saber_harness)
