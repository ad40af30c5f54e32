saber_library(snippet SOURCES snippet.cpp USES saber_abi saber_core saber_host ${CMAKE_DL_LIBS})
add_dependencies(saber_snippet saber-ir)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
saber_test(ir SOURCES ${tests} fake_runtime.cpp USES saber_snippet)
# The objects under test are opened as shared libraries, and find the fake runtime in the test itself.
set_target_properties(test_ir PROPERTIES ENABLE_EXPORTS ON)
