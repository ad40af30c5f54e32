saber_test(wrapper USES saber_store)
add_dependencies(test_wrapper saber saber-cc saber-c++ saber-ir)
