// The sections of the text report of `saber detect`, such as the findings and the skipped functions. Each
// function appends one section to a Page, or nothing if the section would be empty.
#pragma once

#include <string>

#include "report/document.h"
#include "report/text/page.h"

namespace saber::report {

// findings.cpp

void writeFindings(Page& page, const Document& result);
// Only on a verbose page.
void writeFolded(Page& page, const Document& result);
// "Folded 12 findings: wrappers (9), ...".
void writeFoldedCounts(Page& page, const Document& result);

// rankings.cpp
void writeSimilarPairs(Page& page, const Document& result);
void writeRankings(Page& page, const Document& result);
void writeReplacements(Page& page, const Document& result);
void writeSites(Page& page, const Document& result);
void writeClasses(Page& page, const Document& result);

// suspects.cpp
void writeSuspects(Page& page, const Document& result);
// "a fix for 1 of 3 suspects, from 2 faulty tests".
std::string fixesText(const Document& result);

// costs.cpp
// Only on a verbose page.
void writeCostliest(Page& page, const Document& result);

// omissions.cpp
enum class SkippedFunctions : std::uint8_t { Named, Counted };
// The reasons for which functions were skipped. Those that have the same cure are written together.
void writeSkipped(Page& page, const Document& result, SkippedFunctions detail);
// The functions that the user's rules and the defaults excluded, which `writeSkipped` does not list.
void writeLeftOut(Page& page, const Document& result);
void writeFailedFiles(Page& page, const Document& result);
// "21 functions: 18 analysed, 2 trivial, 1 skipped. Reached 90 of 120 branches (75%)."
void writeCounts(Page& page, const Document& result);

}  // namespace saber::report
