#include "store/cache.h"

#include <set>

#include "host/installation.h"
#include "store/checksum.h"

namespace saber::store {
namespace {

namespace fs = std::filesystem;

// `ages` is a separate table so that expiring entries, and noting a hit, touch no large row.
constexpr std::string_view kSchema = R"(
  CREATE TABLE entries (slot INTEGER PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE ages (slot INTEGER PRIMARY KEY, build INTEGER NOT NULL, day_used INTEGER NOT NULL);
)";

// Long enough to outlast a holiday or a visit to another branch.
constexpr int kDaysKept = 30;

Hash stamp(const fs::path& file) {
  std::error_code ignored;
  return mix(fs::file_size(file, ignored), fs::last_write_time(file, ignored).time_since_epoch().count());
}

}  // namespace

Hash currentBuild() {
  const fs::path prefix = host::installationPrefix();
  std::set<fs::path> files{fs::read_symlink("/proc/self/exe"), prefix / "bin/saber"};
  std::error_code ignored;
  for (const auto& part : fs::directory_iterator(prefix / "lib/saber", ignored)) files.insert(part.path());
  Hash build = 0;
  for (const fs::path& file : files) build = mix(build, stamp(file));
  return build;
}

std::optional<std::string> Cache::find(CacheKind kind, Hash key) {
  std::optional<std::string> found;
  attempt([&] {
    if (Statement row(*database_,
                      "SELECT data, day_used < unixepoch() / 86400 FROM entries JOIN ages "
                      "USING (slot) WHERE slot = ?",
                      slot(kind, key));
        row.next()) {
      found = verified(row.bytes(0));
      if (row.integer(1) == 0) return;
    }
    if (found)
      database_->run("UPDATE ages SET day_used = unixepoch() / 86400 WHERE slot = ?", slot(kind, key));
  });
  return found;
}

void Cache::put(CacheKind kind, Hash key, std::string_view bytes) {
  const std::string stored = withChecksum(std::string(bytes));
  attempt([&] {
    Transaction transaction(*database_);
    database_->run("REPLACE INTO entries VALUES (?, ?)", slot(kind, key), Blob{stored});
    database_->run("REPLACE INTO ages VALUES (?, ?, unixepoch() / 86400)", slot(kind, key), build_);
    transaction.commit();
  });
}

void Cache::copyTo(const fs::path& newFile) {
  attempt([&] { database_->copyTo(newFile); });
}

void Cache::close() {
  const std::lock_guard lock(mutex_);
  database_.reset();
}

void Cache::open() {
  Database::create(file_, kSchema);
  database_.emplace(file_, Durability::Eventually);
  if (!database_->hasTable("ages")) {
    database_->reportDamage("its tables are missing");
  }
  const std::string stale = "FROM ages WHERE build != ? OR day_used < unixepoch() / 86400 - ?";
  if (!Statement(*database_, "SELECT 1 " + stale, build_, kDaysKept).next()) return;
  Transaction transaction(*database_);
  database_->run("DELETE FROM entries WHERE slot IN (SELECT slot " + stale + ")", build_, kDaysKept);
  database_->run("DELETE " + stale, build_, kDaysKept);
  database_->execute("PRAGMA incremental_vacuum");
  transaction.commit();
}

void Cache::attempt(FunctionRef<void()> work) {
  const std::lock_guard lock(mutex_);
  try {
    if (!database_) open();
    work();
  } catch (const Damaged&) {
    database_.reset();
    std::error_code ignored;
    fs::remove(file_, ignored);
  } catch (const std::runtime_error&) {
    // On a full disk or in a read-only folder, saber works without the cache: it is slower, but the results
    // are the same.
  }
}

Hash Cache::slot(CacheKind kind, Hash key) const {
  return mix(mix(build_, static_cast<Hash>(kind)), key);
}

}  // namespace saber::store
