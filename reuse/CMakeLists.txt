# clang 19 warns of a deprecated call inside libstdc++ 12's own std::stable_sort.
add_compile_options(-Wno-deprecated-declarations)

foreach(folder syntax source recommend writing amplify transplant witnesses patches)
  add_subdirectory(${folder})
endforeach()
