jaccard_test: jaccard.cpp jaccard_test.cpp
	$(CXX) $^ -lgtest_main -lgtest -o $@
