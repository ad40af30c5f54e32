saber_python_test(cluster)
