unsigned locked_a(unsigned n);
