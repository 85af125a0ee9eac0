#pragma once

#include "core/model/model.h"
#include "core/model/reader/reading.h"

namespace beamscope {

/// The hub model that the risks in resources/findings were fitted for (Reimers and Gurevych 2020, Apache-2.0).
inline constexpr const char* kReaderName = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";

/// The second reader: a multilingual encoder that reads a source and a translation without translating, so that no
/// model is the only judge of its own work. It may be called from any thread.
class Reader {
public:
    /// Of the options, precision and threads count. Throws Error, naming the file and the cause.
    static std::shared_ptr<const Reader> load(const QString& folder, const ModelOptions& options = {},
                                              const Progress& progress = {});
    /// Whether it was trained on a language, given by its code.
    static bool knows(const QString& language);

    virtual ~Reader() = default;

    /// Reads texts of any length, in batches. Throws Cancelled.
    virtual std::vector<Reading> read(std::span<const QString> texts, const Progress& progress = {}) const = 0;
};

} // namespace beamscope
