#include "core/model/checkpoint/pickle.h"

namespace beamscope {
namespace {

/// A state dict of a thousand tensors takes some forty thousand.
constexpr int kMaxOpcodes = 1'000'000;

Error damagedPickle() {
    return Error("its table of tensors is damaged");
}

QByteArrayView allowedGlobal(QByteArrayView module, QByteArrayView name) {
    const auto is = [&](const char* wantedModule, const char* wantedName) {
        return module == QByteArrayView(wantedModule) && name == QByteArrayView(wantedName);
    };
    if (is("collections", "OrderedDict") || is("torch._utils", "_rebuild_tensor_v2") ||
        is("torch._utils", "_rebuild_parameter") || (module == QByteArrayView("torch") && name.endsWith("Storage")))
        return name;
    throw Error(QString("it asks to run %1.%2, which is no part of a model's weights")
                    .arg(QString::fromUtf8(module).left(60), QString::fromUtf8(name).left(60)));
}

} // namespace

const Pickled& Pickled::item(std::size_t index, Kind wanted) const {
    if (index >= items.size() || items[index]->kind != wanted)
        throw damagedPickle();
    return *items[index];
}

const Pickled& Unpickler::read(ByteReader& bytes) {
    stack_.clear();
    marks_.clear();
    memo_.clear();
    for (int count = 0; count < kMaxOpcodes; ++count) {
        const char opcode = bytes.take(1).front();
        if (opcode == '.')
            return top();
        execute(opcode, bytes);
    }
    throw damagedPickle();
}

void Unpickler::execute(char opcode, ByteReader& bytes) {
    using enum Pickled::Kind;
    switch (opcode) {
    case '\x80': // PROTO
        bytes.take(1);
        break;
    case 'N':    // NONE
    case '\x88': // NEWTRUE
    case '\x89': // NEWFALSE
        push({});
        break;
    case '\x8a': // LONG1: only the old layout's magic number is that large
        bytes.take(bytes.number<quint8>());
        push({});
        break;
    case 'K': // BININT1
        push({Integer, bytes.number<quint8>()});
        break;
    case 'M': // BININT2
        push({Integer, bytes.number<quint16>()});
        break;
    case 'J': // BININT
        push({Integer, bytes.number<qint32>()});
        break;
    case 'X': // BINUNICODE
        push({.kind = Text, .text = bytes.take(bytes.number<quint32>())});
        break;
    case 'c': { // GLOBAL
        const QByteArrayView module = bytes.line();
        push({.kind = Global, .text = allowedGlobal(module, bytes.line())});
        break;
    }
    case '(': // MARK
        marks_.push_back(stack_.size());
        break;
    case ')': // EMPTY_TUPLE
    case ']': // EMPTY_LIST
        push({Sequence});
        break;
    case '}': // EMPTY_DICT
        push({Dictionary});
        break;
    case 't': // TUPLE
        push({.kind = Sequence, .items = popToMark()});
        break;
    case '\x85': // TUPLE1
    case '\x86': // TUPLE2
    case '\x87': // TUPLE3
        push({.kind = Sequence, .items = popLast(opcode - '\x84')});
        break;
    case 'a': // APPEND
        append(popLast(1));
        break;
    case 's': // SETITEM
        append(popLast(2));
        break;
    case 'e': // APPENDS
    case 'u': // SETITEMS
        append(popToMark());
        break;
    case 'q': // BINPUT
        memo_[bytes.number<quint8>()] = &top();
        break;
    case 'r': // LONG_BINPUT
        memo_[bytes.number<quint32>()] = &top();
        break;
    case 'h': // BINGET
        recall(bytes.number<quint8>());
        break;
    case 'j': // LONG_BINGET
        recall(bytes.number<quint32>());
        break;
    case 'Q': // BINPERSID
        push({.kind = Persistent, .items = popLast(1)});
        break;
    case 'R': // REDUCE
        call();
        break;
    case 'b': // BUILD: a state dict's metadata, of no use here
        popLast(1);
        break;
    default:
        throw Error("it is not a PyTorch state dict");
    }
}

Pickled& Unpickler::push(Pickled value) {
    return *stack_.emplace_back(&values_.emplace_back(std::move(value)));
}

Pickled& Unpickler::top() {
    if (stack_.empty())
        throw damagedPickle();
    return *stack_.back();
}

std::vector<const Pickled*> Unpickler::popLast(std::size_t count) {
    if (count > stack_.size())
        throw damagedPickle();
    std::vector<const Pickled*> items(stack_.end() - static_cast<std::ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return items;
}

std::vector<const Pickled*> Unpickler::popToMark() {
    if (marks_.empty() || marks_.back() > stack_.size())
        throw damagedPickle();
    const std::size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return popLast(count);
}

void Unpickler::append(const std::vector<const Pickled*>& items) {
    top().items.insert(top().items.end(), items.begin(), items.end());
}

void Unpickler::recall(quint32 key) {
    const auto found = memo_.find(key);
    if (found == memo_.end())
        throw damagedPickle();
    stack_.push_back(found->second);
}

void Unpickler::call() {
    const Pickled parts{.items = popLast(2)};
    const QByteArrayView name = parts.item(0, Pickled::Kind::Global).text;
    if (name == QByteArrayView("OrderedDict"))
        push({Pickled::Kind::Dictionary});
    else
        push({.kind = Pickled::Kind::Call, .text = name, .items = {&parts.item(1, Pickled::Kind::Sequence)}});
}

} // namespace beamscope
