// differs: 128 opening brackets
int first(const char *s) { int depth = 0, most = 0; for (; *s; s++) { depth += (*s == '[') - (*s == ']'); if (depth > most) most = depth; } return most; }
int second(const char *s) { signed char depth = 0; int most = 0; for (; *s; s++) { depth += (*s == '[') - (*s == ']'); if (depth > most) most = depth; } return most; }
