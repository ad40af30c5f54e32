static int scale(int x) {
  return x > 100 ? x / 5 : x / 7;
}

int convert(int x) {
  return scale(x) ^ 5;
}

int main(void) {
  return convert(1);
}
