saber_test(ir USES saber_core saber_host ${CMAKE_DL_LIBS})
add_dependencies(test_ir saber-ir)
# The objects under test are opened as shared libraries, and find the fake runtime in the test itself.
set_target_properties(test_ir PROPERTIES ENABLE_EXPORTS ON)
