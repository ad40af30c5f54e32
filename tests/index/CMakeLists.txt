saber_test(index USES saber_index)
add_dependencies(test_index saber saber-ir saber-plugin)
