saber_add_folder(guards)
saber_add_folder(recorder)
