// C libraries and kernels copy and fill with `rep movs` and `rep stos` in inline assembly. No probe can see
// into that, so it is rewritten as the loops that it stands for.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Regex.h>

#include <array>
#include <optional>
#include <variant>

#include "instrument/ir/compile/steps.h"

namespace saber::ir {
namespace {

enum Register : std::uint8_t { kCount, kTarget, kSource, kFiller };
constexpr std::array<llvm::StringLiteral, 4> kRegisterConstraints = {"{cx}", "{di}", "{si}", "{ax}"};

struct Repeat {
  bool copies;  // otherwise it fills
  int step;     // in bytes; negative after `std`
};
struct SetCount {
  unsigned operand;
};
using Statement = std::variant<Repeat, SetCount>;

// Nothing unless all of the text is understood.
std::optional<std::vector<Statement>> parseStatements(llvm::StringRef text) {
  static const llvm::Regex kStatement(
      R"(^(cld|std|rep[[:space:];]+(movs|stos)([bwlq])|mov[lq]? +\$([0-9]), *%[er]cx)([[:space:];]+|$))");
  std::vector<Statement> statements;
  int direction = 1;
  llvm::SmallVector<llvm::StringRef> parts;
  for (text = text.trim(); !text.empty(); text = text.drop_front(parts[0].size())) {
    if (!kStatement.match(text, &parts)) return std::nullopt;
    if (!parts[2].empty()) {
      statements.emplace_back(
          Repeat{parts[2] == "movs", direction * (1 << llvm::StringRef("bwlq").find(parts[3]))});
    } else if (!parts[4].empty()) {
      statements.emplace_back(SetCount{static_cast<unsigned>(parts[4][0] - '0')});
    } else {
      direction = parts[1] == "cld" ? 1 : -1;
    }
  }
  return statements;
}

struct AssemblyOperands {
  std::vector<Register> outputs;
  std::vector<llvm::Value*> inputs;  // by the number that the text uses; null for an output
  std::array<llvm::Value*, 4> registers{};
};

std::optional<AssemblyOperands> bindOperands(const llvm::CallInst& call, const llvm::InlineAsm& code) {
  AssemblyOperands operands;
  unsigned argument = 0;
  for (const llvm::InlineAsm::ConstraintInfo& constraint : code.ParseConstraints()) {
    if (constraint.Type == llvm::InlineAsm::isClobber) continue;
    if (constraint.isIndirect || constraint.Codes.empty()) return std::nullopt;
    const llvm::StringRef place = constraint.Codes[0];
    std::size_t index = llvm::find(kRegisterConstraints, place) - kRegisterConstraints.begin();
    if (constraint.Type == llvm::InlineAsm::isOutput) {
      if (index == kRegisterConstraints.size()) return std::nullopt;
      operands.outputs.push_back(static_cast<Register>(index));
      operands.inputs.push_back(nullptr);
      continue;
    }
    llvm::Value* input = call.getArgOperand(argument++);
    if (!input->getType()->isIntOrPtrTy()) return std::nullopt;
    if (unsigned output = 0; !place.getAsInteger(10, output)) index = operands.outputs[output];
    if (index < operands.registers.size()) operands.registers[index] = input;
    operands.inputs.push_back(input);
  }
  return operands;
}

class StringLoops {
public:
  StringLoops(llvm::CallInst& call, const AssemblyOperands& operands) : call_(call), builder_(&call) {
    llvm::IRBuilder<> entry(&*call.getFunction()->getEntryBlock().begin());
    for (std::size_t i = 0; i < registers_.size(); ++i) {
      registers_[i] = entry.CreateAlloca(builder_.getInt64Ty());
      set(static_cast<Register>(i), operands.registers[i] ? operands.registers[i] : builder_.getInt64(0));
    }
  }

  void set(Register name, llvm::Value* value) {
    builder_.CreateStore(value->getType()->isPointerTy()
                             ? builder_.CreatePtrToInt(value, builder_.getInt64Ty())
                             : builder_.CreateZExtOrTrunc(value, builder_.getInt64Ty()),
                         registers_[name]);
  }

  void repeat(const Repeat& repeat) {
    llvm::BasicBlock* before = call_.getParent();
    llvm::BasicBlock* after = before->splitBasicBlock(&call_);
    auto* test = llvm::BasicBlock::Create(call_.getContext(), "", before->getParent(), after);
    auto* body = llvm::BasicBlock::Create(call_.getContext(), "", before->getParent(), after);
    before->getTerminator()->setSuccessor(0, test);
    builder_.SetInsertPoint(test);
    builder_.CreateCondBr(builder_.CreateIsNull(get(kCount, builder_.getInt64Ty())), after, body);

    builder_.SetInsertPoint(body);
    llvm::Type* item = builder_.getIntNTy(8 * std::abs(repeat.step));
    llvm::Value* value =
        repeat.copies ? builder_.CreateAlignedLoad(item, get(kSource, builder_.getPtrTy()), llvm::Align())
                      : get(kFiller, item);
    builder_.CreateAlignedStore(value, get(kTarget, builder_.getPtrTy()), llvm::Align());
    advance(kTarget, repeat.step);
    if (repeat.copies) advance(kSource, repeat.step);
    advance(kCount, -1);
    builder_.CreateBr(test);
    builder_.SetInsertPoint(&call_);
  }

  void replaceCall(std::span<const Register> outputs) {
    llvm::Type* type = call_.getType();
    if (outputs.size() == 1) {
      call_.replaceAllUsesWith(get(outputs[0], type));
    } else if (!outputs.empty()) {
      llvm::Value* all = llvm::Constant::getNullValue(type);
      for (unsigned i = 0; i < outputs.size(); ++i)
        all = builder_.CreateInsertValue(all, get(outputs[i], type->getStructElementType(i)), i);
      call_.replaceAllUsesWith(all);
    }
    call_.eraseFromParent();
  }

private:
  llvm::Value* get(Register name, llvm::Type* type) {
    llvm::Value* word = builder_.CreateLoad(builder_.getInt64Ty(), registers_[name]);
    return type->isPointerTy() ? builder_.CreateIntToPtr(word, type) : builder_.CreateZExtOrTrunc(word, type);
  }

  void advance(Register name, std::int64_t by) {
    set(name, builder_.CreateAdd(get(name, builder_.getInt64Ty()), builder_.getInt64(by)));
  }

  llvm::CallInst& call_;
  llvm::IRBuilder<> builder_;
  std::array<llvm::AllocaInst*, 4> registers_{};
};

void lowerIfUnderstood(llvm::CallInst& call, const llvm::InlineAsm& code) {
  const auto statements = parseStatements(code.getAsmString());
  const auto operands = statements && !statements->empty() ? bindOperands(call, code) : std::nullopt;
  const auto isBound = [&](const Statement& statement) {
    const auto* move = std::get_if<SetCount>(&statement);
    return !move || (move->operand < operands->inputs.size() && operands->inputs[move->operand]);
  };
  if (!operands || !llvm::all_of(*statements, isBound)) return;

  StringLoops loops(call, *operands);
  for (const Statement& statement : *statements) {
    if (const auto* repeat = std::get_if<Repeat>(&statement)) {
      loops.repeat(*repeat);
    } else {
      loops.set(kCount, operands->inputs[std::get<SetCount>(statement).operand]);
    }
  }
  loops.replaceCall(operands->outputs);
}

}  // namespace

void lowerStringInstructions(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (auto* call = dyn_cast<llvm::CallInst>(&instruction); call && call->isInlineAsm())
      calls.push_back(call);
  }
  for (llvm::CallInst* call : calls)
    lowerIfUnderstood(*call, *cast<llvm::InlineAsm>(call->getCalledOperand()));
}

}  // namespace saber::ir
