// differs: a = b = DBL_MAX
double first(double a, double b) { return a / 2 + b / 2; }
double second(double a, double b) { return (a + b) / 2; }
