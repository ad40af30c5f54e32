saber_test(reuse USES saber_amplify saber_harness)
