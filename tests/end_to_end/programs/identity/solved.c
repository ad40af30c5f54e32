int solved_a(int x) {
  return x % (x <= 9 ? 13 : 11);
}

int solved_b(int x) {
  return x % (x <= 9 ? 19 : 17);
}
