static int calls;

int times(int a, int b) {
  ++calls;
  return a * b;
}

__attribute__((visibility("default"))) int cube(int n) {
  return times(n, times(n, n));
}
