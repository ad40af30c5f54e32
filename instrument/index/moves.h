// Rewrites stored paths after a checkout, or a folder in it, was renamed, moved or copied, and infers such a
// move from the old and new path of one folder. A store::Move is a pair of an old and a new folder.
#pragma once

#include <span>
#include <string>

#include "core/unit.h"
#include "store/origin.h"

namespace saber::instrument {

// `text` is a path, or a flag that holds one.
void applyMoves(std::span<const store::Move> moves, std::string& text);
void applyMoves(std::span<const store::Move> moves, Unit& unit);

template <class Item>
void applyMoves(std::span<const store::Move> moves, std::vector<Item>& items) {
  for (Item& item : items) applyMoves(moves, item);
}

// Given that `before` is now at `after`, and assuming that `otherPath` moved with it, returns the move of the
// deepest folder that held both. Returns nothing if `before` and `after` do not end in the same way below
// that folder.
std::optional<store::Move> commonMove(const std::filesystem::path& before, const std::filesystem::path& after,
                                      const std::filesystem::path& otherPath);

// If this CMake build folder was configured at another path, returns the move of the checkout that holds it.
std::optional<store::Move> moveOfBuildFolder(const std::filesystem::path& folder);

}  // namespace saber::instrument
