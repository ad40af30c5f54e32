saber_program(saber-worker ${SABER_PARTS_DIR} PRIVATELY saber_debugging saber_pairs saber_scenarios saber_protocol saber_host)
