add_test(NAME layers
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py ${PROJECT_SOURCE_DIR} ${SABER_LAYERS})
