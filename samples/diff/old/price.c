// The percentage off an order of this many items.
int discount(int quantity) {
  if (quantity >= 100) return 15;
  if (quantity >= 10) return 5;
  return 0;
}

unsigned boxes_for(unsigned items) {
  unsigned boxes = items / 12;
  if (items % 12 != 0) boxes++;
  return boxes;
}
