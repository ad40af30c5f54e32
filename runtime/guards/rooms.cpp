#include "runtime/guards/rooms.h"

#include <algorithm>

#include "runtime/guards/bounded_list.h"
#include "runtime/guards/call.h"

namespace saber::guards {
namespace {

// After each room. A write here wanted more room; one further off is wild. No multiple of the page size, so
// that rooms fall into different cache sets.
constexpr std::size_t kGap = 2 * kPageSize + 5 * 64;

struct Room {
  Address begin;
  std::size_t size;
  std::size_t capacity;

  // With the rest of the last word, which a word load may see.
  std::size_t paddedSize() const { return alignUp(size, kGranule); }
  Address limit() const { return alignUp(begin + capacity, kGranule) + kGap; }
};

BoundedList<Room, kRooms.size() / kGap> rooms;

Room* roomOwning(Address address) {
  Room* room =
      std::partition_point(rooms.begin(), rooms.end(), [&](const Room& r) { return r.limit() <= address; });
  return room != rooms.end() && room->begin <= address ? room : nullptr;
}

void grow(Room& room, std::size_t size) {
  const std::size_t old = room.size;
  room.size = size;
  std::memset(pointerTo(room.begin + old), static_cast<std::uint8_t>(__saber_fill), room.paddedSize() - old);
  permit(room.begin + old, size - old, Access::ReadWrite);
}

}  // namespace

std::byte* allocateRoom(std::size_t size, std::size_t capacity, std::size_t skew) {
  capacity = std::max(capacity, size);
  const Address after = rooms.size() != 0 ? rooms[rooms.size() - 1].limit() : kRooms.begin;
  const Address begin = after + kPageSize + call.conditions.variant * 3 * kGranule + skew;
  if (capacity > kRooms.size() || Room{begin, 0, capacity}.limit() > kRooms.end) return nullptr;
  grow(rooms.add({begin, 0, capacity}), size);
  std::memset(pointerTo(begin), 0, size);
  return pointerTo(begin);
}

std::size_t roomSize(const std::byte* room) {
  return roomAround(addressOf(room)).size();
}

bool growRoomFor(Address address, std::size_t size) {
  Room* room = roomOwning(address);
  if (room == nullptr) return false;
  const std::size_t offset = address - room->begin;
  if (size > room->capacity || offset > room->capacity - size) {
    endRun(Ending::OutOfMemory, "writes more than there is room for");
  }
  burn((offset + size - room->size) / 256);
  grow(*room, offset + size);
  return true;
}

std::span<std::byte> roomAround(Address address) {
  const Room* room = roomOwning(address);
  if (room == nullptr || address - room->begin > room->size) return {};
  return {pointerTo(room->begin), room->size};
}

void resetRooms() {
  for (const Room& room : rooms) {
    std::memset(pointerTo(room.begin), 0, room.paddedSize());
    permit(room.begin, room.size, Access::None);
  }
  rooms.clear();
}

}  // namespace saber::guards
