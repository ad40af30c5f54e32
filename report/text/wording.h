// The phrases that all text reports share: how a function's location, a score, a verdict and the evidence on
// a pair of functions are written.
#pragma once

#include <array>
#include <string>

#include "report/document.h"
#include "report/text/page.h"

namespace saber::report {

// "src/a.c:12".
Phrase placeOf(const Page& page, const FunctionEntry& function);
// The function's location and signature.
Row rowOf(const Page& page, const FunctionEntry& function);

Phrase phraseOf(similarity::Verdict verdict);
// "0.91", or "-". Only a full score reads "1.00".
std::string scoreText(std::optional<double> score);
// "99.8%". Only a share of 1 reads "100%".
std::string percentage(double share);

// "agreed on 48,000 inputs, 14 of 14 branches".
std::string agreementText(std::uint64_t inputs, evidence::Coverage branches);

// The verdict and its grounds.
Row verdictRow(const ShownClone& pair);

// Writes the parts of the evidence on one pair of functions to a page.
class PairWording {
public:
  PairWording(Page& page, const Document& result, const ShownClone& clone);

  // A name for one of the two functions, which is distinct even if they have the same name.
  const std::string& label(std::size_t side) const { return labels_[side]; }
  const FunctionEntry& function(std::size_t side) const { return *functions_[side]; }

  void writeFunctions(unsigned depth) const;
  // The two calls and their results. Unless the page is verbose, long values are cut down, and long results
  // to
  // the part around their first difference.
  void writeCall(unsigned depth, const ShownCall& whole) const;
  void writeMapping(unsigned depth) const;

  // These write nothing if there is nothing to tell.
  void writeWitnesses(unsigned depth) const;
  void writeAssumption(unsigned depth) const;
  void writeDomain(unsigned depth) const;
  void writePart(unsigned depth) const;

private:
  Page& page_;
  const ShownClone& clone_;
  std::array<const FunctionEntry*, 2> functions_;
  std::array<std::string, 2> labels_;
};

}  // namespace saber::report
