# clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options(-Wno-deprecated-declarations)

file(GLOB sources CONFIGURE_DEPENDS source/*.cpp recommend/*.cpp writing/*.cpp amplify/*.cpp transplant/*.cpp)
saber_library(reuse SOURCES ${sources} USES saber_similarity saber_driver saber_store PRIVATELY saber_index fmt::fmt)
saber_add_folder(syntax)
