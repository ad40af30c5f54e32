# bench/proofs uses this library too.
saber_library(solver_trials SOURCES questions.cpp random_code.cpp random_trials.cpp
  USES saber_snippet saber_solver_protocol PRIVATELY saber_test_support fmt::fmt)
add_dependencies(saber_solver_trials saber-solver)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
saber_test(solver SOURCES ${tests} USES saber_solver_trials saber_test_support)
