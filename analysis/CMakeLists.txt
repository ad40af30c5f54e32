saber_library(analysis USES saber_similarity saber_driver PRIVATELY fmt::fmt)
foreach(folder scope library baseline feature refactor debug diff)
  add_subdirectory(${folder})
endforeach()
