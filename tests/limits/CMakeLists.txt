saber_test(limits USES saber_harness saber_index saber_scope)
