saber_program(saber-worker ${SABER_PARTS_DIR} PRIVATELY saber_debugging saber_pairs saber_sequences saber_witnesses saber_host)
