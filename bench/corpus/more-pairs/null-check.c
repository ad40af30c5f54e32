// caveat: s is null
int first(const char *s) { int n = 0; if (!s) return 0; for (; *s; s++) n += *s == ','; return n; }
int second(const char *s) { int n = 0; for (; *s; s++) n += *s == ','; return n; }
