foreach(folder evidence layout jit generation execution study pairs protocol worker driver)
  saber_add_folder(${folder})
endforeach()
