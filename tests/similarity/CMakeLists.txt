saber_test(similarity USES saber_similarity)
