saber_test(layout USES saber_wording saber_layout saber_test_support)
add_dependencies(test_layout saber-ir)
