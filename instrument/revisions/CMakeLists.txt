# clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options(-Wno-deprecated-declarations)
saber_library(revisions USES saber_index PRIVATELY fmt::fmt)
