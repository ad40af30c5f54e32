add_test(NAME set_up COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/set_up_test.py)
