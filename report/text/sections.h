// The sections that text reports are made of. One with nothing to tell writes nothing.
#pragma once

#include <vector>

#include "report/text/page.h"
#include "similarity/result.h"

namespace saber::report {

// groups.cpp
// A function that merely calls another member is no second implementation.
std::vector<similarity::GroupMember> implementationsIn(const similarity::Group& group);
void writeGroups(Page& page, const similarity::Result& result);
void writeNearTwins(Page& page, const similarity::Result& result);

// rankings.cpp
// Each pair once, best first, but for those that a group or the near twins already show.
std::vector<const similarity::Clone*> otherSimilarPairs(const similarity::Result& result);
void writeSimilarPairs(Page& page, const similarity::Result& result);
void writeRankings(Page& page, const similarity::Result& result);
void writeReplacements(Page& page, const similarity::Result& result);
void writeSites(Page& page, const similarity::Result& result);
void writeClasses(Page& page, const similarity::Result& result);

// suspects.cpp
void writeSuspects(Page& page, const similarity::Result& result);
// "a fix for 1 of 3 suspects, from 2 faulty tests".
std::string fixesText(const similarity::Result& result);

// omissions.cpp
void writeSkipped(Page& page, const similarity::Result& result);
// What the rules and the defaults kept out, which `writeSkipped` does not list.
void writeLeftOut(Page& page, const similarity::Result& result);
void writeFailedFiles(Page& page, const similarity::Result& result);
// "21 functions: 18 analysed, 2 trivial, 1 skipped."
void writeCensus(Page& page, const similarity::Result& result);

}  // namespace saber::report
