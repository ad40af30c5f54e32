saber_test(secrets USES saber_harness saber_store)
