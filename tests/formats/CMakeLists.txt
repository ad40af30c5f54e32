# Debian's own Python, since one that comes earlier on PATH would not see python3-jsonschema.
foreach(suite formats page)
  add_test(NAME ${suite} COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
  set_tests_properties(${suite} PROPERTIES TIMEOUT 1200 ENVIRONMENT SABER=${SABER_BIN_DIR}/saber)
endforeach()
