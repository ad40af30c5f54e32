saber_test(library USES saber_catalogue saber_harness)
