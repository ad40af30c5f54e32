saber_python_test(manual)
