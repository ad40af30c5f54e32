// Finds the user's functions that do what a library function does, or nearly so. It runs after the search
// for clones, on a program of its own, so that library functions enter no other part of the result.
#pragma once

#include <span>
#include <vector>

#include "analysis/library/candidates.h"

namespace saber::library {

struct Match {
  // Its one member is the user's function. Its one pair has the library function as the candidate.
  similarity::Finding finding;
  Candidate library;
};

struct Matches {
  // The user's code bases, and then the catalogues. The user's functions keep their ids.
  Program program{{}};
  std::vector<Match> matches;  // at most one for each function, in order of id
};

struct Search {
  const Program& program;
  driver::Driver& driver;  // the one that studied the user's functions
  store::Workspace& workspace;
  std::span<const catalogue::Catalogue> catalogues;  // they must outlive the matches
  const similarity::TextOf& textOf;
};

// Adds its cost, and the work that a limit left undone, to the result. Finds nothing if a limit has already
// stopped the run.
Matches findMatches(const Search& search, analysis::Result& result);

}  // namespace saber::library
