# clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options(-Wno-deprecated-declarations)
foreach(folder jit replay assumed execution conversion study pairs sequences witnesses debugging worker)
  saber_add_folder(${folder})
endforeach()
