#pragma once

#include "core/model/checkpoint/byte_reader.h"

#include <deque>
#include <map>
#include <vector>

namespace beamscope {

/// A value of a Python pickle, kept as inert data: a call is recorded and never made.
struct Pickled {
    enum class Kind { Other, Integer, Text, Sequence, Dictionary, Global, Call, Persistent };

    Kind kind = Kind::Other;
    qint64 integer = 0;
    QByteArrayView text;               ///< a string, or the name of a global or of the one called
    std::vector<const Pickled*> items; ///< elements, arguments, or keys and values in turn

    /// Throws Error unless there is such an item of that kind.
    const Pickled& item(std::size_t index, Kind wanted) const;
};

/// Reads the pickles of a state dict. It refuses any global that is not a tensor, a storage or an ordered dict.
class Unpickler {
public:
    /// Reads one pickle. The result lives as long as this object and the bytes.
    const Pickled& read(ByteReader& bytes);

private:
    void execute(char opcode, ByteReader& bytes);
    Pickled& push(Pickled value);
    Pickled& top();
    std::vector<const Pickled*> popLast(std::size_t count);
    std::vector<const Pickled*> popToMark();
    void append(const std::vector<const Pickled*>& items);
    void recall(quint32 key);
    void call();

    std::deque<Pickled> values_;
    std::vector<Pickled*> stack_;
    std::vector<std::size_t> marks_;
    std::map<quint32, Pickled*> memo_;
};

} // namespace beamscope
