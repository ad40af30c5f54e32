saber_test(findings USES saber_harness)
