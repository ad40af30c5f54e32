foreach(folder ir plugin index wrapper)
  saber_add_folder(${folder})
endforeach()
