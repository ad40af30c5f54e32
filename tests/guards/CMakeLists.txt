saber_test(guards SOURCES guards_test.cpp stand_ins_test.cpp USES saber_guards)
