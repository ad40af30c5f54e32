// The percentage off an order of this many items.
int discount(int quantity) {
  if (quantity < 10) return 0;
  return quantity > 100 ? 15 : 5;
}

unsigned boxes_for(unsigned items) {
  return items / 12 + (items % 12 > 0);
}
