# clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options(-Wno-deprecated-declarations)
add_subdirectory(recording)
saber_library(driver USES saber_evidence saber_store saber_host saber_ir_protocol saber_recording saber_solver_protocol)
