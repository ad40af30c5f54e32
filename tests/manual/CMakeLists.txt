add_test(NAME manual COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/manual_test.py)
set_tests_properties(manual PROPERTIES TIMEOUT 1200 ENVIRONMENT SABER=${SABER_BIN_DIR}/saber)
