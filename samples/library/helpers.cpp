// Two functions that the standard libraries already have. The second has a bug.

int limit(int low, int high, int value) {
  if (value < low) return low;
  if (value > high) return high;
  return value;
}

int compare_names(const char* left, const char* right) {
  for (;; ++left, ++right) {
    int one = static_cast<unsigned char>(*left);
    int other = static_cast<unsigned char>(*right);
    if (one >= 'A' && one < 'Z') one += 'a' - 'A';
    if (other >= 'A' && other < 'Z') other += 'a' - 'A';
    if (one != other || one == 0) return one - other;
  }
}
