saber_test(values USES saber_generation saber_evidence)
