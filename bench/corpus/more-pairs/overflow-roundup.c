// caveat: n = INT_MAX, d = 2
int first(int n, int d) { if (n < 0 || d <= 0) return 0; return n / d + (n % d != 0); }
int second(int n, int d) { if (n < 0 || d <= 0) return 0; return (n + d - 1) / d; }
