add_test(NAME lint COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/lint_test.py)
