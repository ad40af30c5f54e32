saber_test(cli USES saber_cli)
