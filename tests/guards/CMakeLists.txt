saber_test(guards SOURCES guards_test.cpp stand_ins_test.cpp USES saber_guards)

saber_test(loader SOURCES loader_test.cpp USES saber_jit saber_host saber_test_support)
add_dependencies(test_loader saber-ir)
