#pragma once

#include "core/model/model.h"
#include "core/model/reader/reading.h"

#include <mutex>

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
    /// The codes of the languages that it was trained on.
    static const QStringList& languages();
    /// A region or script in the code is ignored.
    static bool knows(const QString& language);

    virtual ~Reader() = default;

    /// Reads texts of any length, in batches. A text's language, where it is given, tells its abbreviations from the
    /// ends of its sentences. Throws Cancelled.
    virtual std::vector<Reading> read(std::span<const QString> texts, const Progress& progress = {},
                                      const QStringList& languages = {}) const = 0;

    /// For each layer, the direction from blame to praise. Opposites stand in the same contexts, so their vectors are
    /// close, but they lie apart along this one.
    const Vectors& toneAxes() const;

private:
    mutable std::once_flag toneFound_;
    mutable Vectors toneAxes_;
};

} // namespace beamscope
