saber_test(core USES saber_core)
