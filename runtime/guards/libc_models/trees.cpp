// Models of the increment and decrement of std::set's and std::map's iterators. The library's own burn no
// fuel, and so would never end on a tree whose links form a cycle.
#include <set>

#include "runtime/guards/call.h"
#include "runtime/guards/libc_models/models.h"

namespace saber::guards {
namespace {

using Node = std::_Rb_tree_node_base;
using Link = Node* Node::*;

Node* follow(const Node* node, Link link) {
  burn(1);
  return node->*link;
}

Node* farthest(Node* node, Link side) {
  while (Node* next = follow(node, side)) node = next;
  return node;
}

Node* successor(Node* node) {
  if (node->_M_right != nullptr) return farthest(node->_M_right, &Node::_M_left);
  Node* parent = node->_M_parent;
  for (; node == parent->_M_right; parent = follow(parent, &Node::_M_parent)) node = parent;
  // The root and the header are each other's parents, so the climb may pass the end.
  return node->_M_right != parent ? parent : node;
}

Node* predecessor(Node* node) {
  const bool isHeader = node->_M_color == std::_S_red && node->_M_parent->_M_parent == node;
  if (isHeader) return node->_M_right;
  if (node->_M_left != nullptr) return farthest(node->_M_left, &Node::_M_right);
  Node* parent = node->_M_parent;
  for (; node == parent->_M_left; parent = follow(parent, &Node::_M_parent)) node = parent;
  return parent;
}

}  // namespace

void addTrees() {
  provide(
      {"_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base", "_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base"},
      successor);
  provide(
      {"_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base", "_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base"},
      predecessor);
}

}  // namespace saber::guards
