typedef struct node node;

node* node_new(int value);
void node_append(node* list, node* last);
int node_count(const node* list);
void node_free(node* list);
