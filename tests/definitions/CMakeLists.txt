list(JOIN SABER_LAYERS " " layers)
saber_python_test(definitions ENVIRONMENT "SABER_LAYERS=${layers}")
