foreach(folder layout jit generation)
  saber_add_folder(${folder})
endforeach()

# clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options(-Wno-deprecated-declarations)
foreach(folder evidence recording replay execution conversion study pairs scenarios protocol debugging worker driver)
  saber_add_folder(${folder})
endforeach()
