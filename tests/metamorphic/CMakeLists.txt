saber_test(metamorphic USES saber_metamorphic)
