saber_python_test(set_up)
