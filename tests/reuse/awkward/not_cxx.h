struct flags {
  int private;
};

int is_private(const struct flags* flags);
