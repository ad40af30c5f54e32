static int scale(int x) {
  return x > 100 ? x / 2 : x / 3;
}

int convert(int x) {
  return scale(x) ^ 5;
}

int main(void) {
  return convert(1);
}
