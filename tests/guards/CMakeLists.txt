saber_test(guards SOURCES guards_test.cpp libc_models_test.cpp files_test.cpp threads_test.cpp
  USES saber_wording saber_guards)

saber_test(loader SOURCES loader_test.cpp USES saber_wording saber_jit saber_host saber_test_support)
add_dependencies(test_loader saber-ir)
