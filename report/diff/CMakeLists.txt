# clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options(-Wno-deprecated-declarations)
saber_library(diff_report USES saber_report saber_diff PRIVATELY fmt::fmt nlohmann_json::nlohmann_json)
