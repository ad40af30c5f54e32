/* The loop of `checksum` was pasted into `describe_packet`. */
#include <stddef.h>

unsigned checksum(const unsigned char* bytes, size_t size) {
  unsigned low = 1, high = 0;
  for (size_t i = 0; i < size; i++) {
    unsigned byte = bytes[i];
    if (byte & 0x80) byte ^= 0x1b;
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
    high ^= low >> 3;
  }
  return high << 16 | low;
}

struct summary {
  size_t zeros;
  size_t longest_run;
  unsigned check;
  double mean;
};

void describe_packet(const unsigned char* bytes, size_t size, struct summary* summary) {
  size_t zeros = 0, run = 0, longest = 0;
  for (size_t i = 0; i < size; i++) {
    if (bytes[i] == 0) zeros++;
    run = i > 0 && bytes[i] == bytes[i - 1] ? run + 1 : 1;
    if (run > longest) longest = run;
  }
  summary->zeros = zeros;
  summary->longest_run = longest;

  unsigned low = 1, high = 0;
  for (size_t i = 0; i < size; i++) {
    unsigned byte = bytes[i];
    if (byte & 0x80) byte ^= 0x1b;
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
    high ^= low >> 3;
  }
  summary->check = high << 16 | low;

  double sum = 0;
  for (size_t i = 0; i < size; i++) sum += bytes[i];
  summary->mean = size > 0 ? sum / size : 0;
}
