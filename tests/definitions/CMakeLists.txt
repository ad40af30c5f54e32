add_test(NAME definitions
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/definitions_test.py ${PROJECT_SOURCE_DIR} ${SABER_LAYERS})
