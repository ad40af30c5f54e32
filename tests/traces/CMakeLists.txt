saber_test(traces USES saber_traces)
