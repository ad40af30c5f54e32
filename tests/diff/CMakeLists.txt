saber_test(diff_rules USES saber_diff)
saber_python_test(diff)
