foreach(folder evidence layout jit generation recording execution study pairs protocol worker driver)
  saber_add_folder(${folder})
endforeach()
