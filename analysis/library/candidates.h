// Proposes the library functions that each of the user's functions is compared with. It runs nothing.
#pragma once

#include <span>
#include <vector>

#include "analysis/result.h"
#include "catalogue/catalogue.h"
#include "store/unit_flags.h"

namespace saber::library {

struct Candidate {
  const catalogue::Catalogue* catalogue = nullptr;
  const catalogue::Entry* entry = nullptr;
};

struct Proposal {
  FunctionId subject{};
  std::vector<Candidate> candidates;   // the likeliest first; never empty
  std::vector<Candidate> unavailable;  // as likely, but the subject's file may not use them
};

// A library function is proposed if its fingerprint (its answers to a fixed list of inputs) is close to the
// subject's, and its signature can stand in for the subject's.
std::vector<Proposal> proposalsFor(const Program& program, const analysis::Result& result,
                                   std::span<const catalogue::Catalogue> catalogues,
                                   const store::FlagsByDigest& flags, unsigned jobs);

}  // namespace saber::library
