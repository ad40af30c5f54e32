foreach(folder ir plugin index wrapper refresh revisions)
  saber_add_folder(${folder})
endforeach()
