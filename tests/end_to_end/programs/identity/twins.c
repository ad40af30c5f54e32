/* Each agrees with one `convert`, if that calls its own `scale`. */
int like_a(int x) {
  if (x <= 100) return x / 3 ^ 5;
  return x / 2 ^ 5;
}

int like_b(int x) {
  if (x <= 100) return x / 7 ^ 5;
  return x / 5 ^ 5;
}
