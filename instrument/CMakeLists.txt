foreach(folder ir plugin index wrapper refresh)
  saber_add_folder(${folder})
endforeach()
