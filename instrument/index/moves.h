// Rewrites paths after a checkout, or a folder in it, was renamed, moved or copied.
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

// If what was at `before` is now at `after`, where `companion` went if it moved along: the move of the
// deepest folder that held both. Nothing if the two paths do not end alike below that folder.
std::optional<store::Move> commonMove(const std::filesystem::path& before, const std::filesystem::path& after,
                                      const std::filesystem::path& companion);

// The move of a checkout that holds this build folder of CMake's, if it was configured elsewhere.
std::optional<store::Move> moveOfBuildFolder(const std::filesystem::path& folder);

}  // namespace saber::instrument
