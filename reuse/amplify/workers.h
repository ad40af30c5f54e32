// Workers for the jobs of profiler/evidence/scenario.h.
#pragma once

#include "profiler/driver/pool.h"
#include "profiler/driver/profiler.h"
#include "profiler/recording/stored_testimony.h"

namespace saber::reuse {

class Workers {
public:
  Workers(const Program& program, store::Workspace& workspace, unsigned jobs)
      : operations_(program),
        testimony_(program, operations_, store::Recordings(workspace)),
        pool_(program, workspace, testimony_, jobs) {}

  bool hasRecordedCalls(FunctionId function) { return !testimony_.callsOf(function).empty(); }

  template <class Answer>
  std::vector<std::variant<Answer, profiler::Failed>> ask(std::string activity, std::size_t count,
                                                          FunctionRef<profiler::Job(std::size_t)> job) {
    std::vector<std::variant<Answer, profiler::Failed>> answers(count);
    pool_.forEach(std::move(activity), count, [&](std::size_t item, profiler::Worker& worker) {
      answers[item] = profiler::ask<Answer>(worker, job(item));
    });
    return answers;
  }

private:
  profiler::OperationIndex operations_;
  recording::StoredTestimony testimony_;
  profiler::Pool pool_;
};

}  // namespace saber::reuse
