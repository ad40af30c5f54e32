// How functions and the evidence on a pair are put, the same in every text report.
#pragma once

#include <array>
#include <string>

#include "report/text/page.h"
#include "similarity/result.h"

namespace saber::report {

// "src/a.c:12".
Phrase placeOf(const Page& page, const similarity::FunctionEntry& function);
// Its place and its signature.
Row rowOf(const Page& page, const similarity::FunctionEntry& function);

Phrase phraseOf(similarity::Verdict verdict);
// "0.91", or "-". Only a full score reads "1.00".
std::string scoreText(std::optional<double> score);
// "99.8%". Only all reads "100%".
std::string percentage(double share);
// For a pair that differs: "the same on 99.8% of inputs".
std::string nearAgreementText(double share);
// "agreed on 48,000 inputs, 14 of 14 branches".
std::string agreementText(std::uint64_t inputs, profiler::Coverage branches);

class PairWording {
public:
  PairWording(Page& page, const similarity::Result& result, const similarity::Clone& clone);

  // Tells the two apart even if they have the same name.
  const std::string& label(std::size_t side) const { return labels_[side]; }
  const similarity::FunctionEntry& function(std::size_t side) const { return *functions_[side]; }

  void writeFunctions(unsigned depth) const;
  // Unless the page is verbose, long results are cut down to where they part.
  void writeCall(unsigned depth, const profiler::ShownCall& call) const;
  // These write nothing if there is nothing to tell.
  void writeWitnesses(unsigned depth) const;
  void writeDomain(unsigned depth) const;
  void writePart(unsigned depth) const;

private:
  Page& page_;
  const similarity::Clone& clone_;
  std::array<const similarity::FunctionEntry*, 2> functions_;
  std::array<std::string, 2> labels_;
};

}  // namespace saber::report
