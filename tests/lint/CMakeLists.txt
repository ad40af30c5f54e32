saber_python_test(lint)
