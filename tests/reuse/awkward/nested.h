// Arguments that lie behind pointers and in arrays.
struct lamp {
  int colour;
};

struct pole {
  struct lamp* lamp;
  int heights[4];
};

int may_go(struct pole* pole);
int is_tall(const struct pole* pole);
int corner(int grid[2][2]);
int first_equal(const int* left, const int* right, int count);
