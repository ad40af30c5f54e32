// core/shaped_value.h: a value that has left its worker prints as it would have there.
#include "core/shaped_value.h"

#include <deque>

#include "core/print.h"
#include "generation/generator.h"
#include "tests/profiler/fixture.h"

namespace saber::profiler::testing {
namespace {

std::string printedAfterTransfer(const Value& value, const Shape& shape) {
  return print(wire::decode<ShapedValue>(wire::encode(withShape(value, shape))));
}

// Shapes of every form, in which the same shape occurs in several places and within itself.
class SampleShapes {
public:
  SampleShapes() {
    const Shape* integer = add(NumberShape{});
    const Shape* flag = add(NumberShape{NumberKind::Boolean, 8, false});
    const Shape* letter = add(NumberShape{NumberKind::Character, 8, false});
    const Shape* single = add(NumberShape{NumberKind::Real, 32});
    const Shape* colour = add(NumberShape{NumberKind::Enum, 32, true, {{"Red", 0}, {"Blue", 5}}});
    const Shape* text = add(SequenceShape{letter});
    const Shape* optionalText = add(MaybeShape{text});
    const Shape* entry = add(RecordShape{"std::pair", {{"first", text}, {"second", colour}}});
    add(SequenceShape{.element = entry, .arrangement = Arrangement::Sorted, .unique = true, .keyed = true});
    add(SequenceShape{add(SequenceShape{single})});
    add(SequenceShape{optionalText});
    add(SequenceShape{add(MaybeShape{letter})});
    add(RecordShape{
        "Names", {{"given", optionalText}, {"family", optionalText}, {"lock", add(OpaqueShape{"mutex"})}}});

    Shape* node = add(OpaqueShape{});
    const Shape* link = add(MaybeShape{node});
    node->form = RecordShape{"Node", {{"left", link}, {"colour", colour}, {"right", link}}};
    Shape* folder = add(OpaqueShape{});
    folder->form = RecordShape{"Folder", {{"folders", add(SequenceShape{folder})}, {"name", optionalText}}};

    Shape* shelf = add(OpaqueShape{});
    const Shape* optionalShelf = add(MaybeShape{shelf});
    shelf->form = ObjectShape{"Shelf",
                              {{1, "Shelf", {}}, {2, "Shelf::sized", {{"size", integer}, {"locked", flag}}}},
                              {{3, "put", {{"entry", entry}}},
                               {4, "link", {{"other", optionalShelf}, {"label", optionalText}}},
                               {5, "clear", {}}},
                              {{ValueKind::Snapshot, 8, 1}}};
    add(SequenceShape{shelf});
  }

  std::deque<Shape> all;

private:
  template <class Form>
  Shape* add(Form form) {
    return &all.emplace_back(Shape{std::move(form)});
  }
};

TEST(ShapedValues, PrintAsWithTheirOriginalShape) {
  const SampleShapes shapes;
  generation::Generator generator(1, {});
  for (const Shape& shape : shapes.all) {
    for (int i = 0; i < 100; ++i) {
      const Value value =
          generator.make(shape, i % 2 == 0 ? generation::InputStyle::Plain : generation::InputStyle::Any);
      ASSERT_EQ(printedAfterTransfer(value, shape), print(value, &shape));
    }
  }
}

TEST(ShapedValues, OfRealFunctionsPrintAsWithTheirOriginalShape) {
  generation::Generator generator(1, {});
  for (const char* name :
       {"right_edge", "x_or_zero", "sum_grid", "length", "Account::available", "Bag::size"}) {
    const auto function = callable(name);
    const Shape& shape = function.harness.shape();
    for (int i = 0; i < 30; ++i) {
      const Value value = generator.make(shape, generation::InputStyle::Any);
      ASSERT_EQ(printedAfterTransfer(value, shape), print(value, &shape)) << name;
    }
  }
}

TEST(ShapedValues, CarryOnlyTheShapesThatTheValueReaches) {
  const Shape letter{NumberShape{NumberKind::Character, 8, false}};
  const Shape text{SequenceShape{&letter}};
  const Shape optionalText{MaybeShape{&text}};
  const Shape person{RecordShape{"Person", {{"name", &optionalText}}}};
  EXPECT_EQ(printedAfterTransfer(Value::record({Value::text("")}), person), R"({.name = ""})");
  EXPECT_EQ(withShape(Value::record({Value::text("")}), person).shapes.size(), 4U);
  EXPECT_EQ(withShape(Value::record({Value{}}), person).shapes.size(), 2U);
}

}  // namespace
}  // namespace saber::profiler::testing
