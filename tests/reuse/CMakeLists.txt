saber_test(reuse USES saber_reuse saber_harness)
