#pragma once

#include <QString>

#include <optional>

namespace beamscope {

inline constexpr int kMostContext = 8;

/// How a language model is asked for a translation.
struct Prompt {
    /// All that it reads before its answer, with control pieces spelt out. {text} stands for the source, {from} and
    /// {to} for the languages' English names, and {from_code} and {to_code} for their codes.
    QString text;
    int context = 0; ///< how many sentences before it reads too, with their translations

    /// Throws UsageError, naming what is wrong.
    void validate() const;
    bool operator==(const Prompt&) const = default;

    /// The user's own for the weights with this fingerprint. Throws Error if its file is damaged.
    static std::optional<Prompt> saved(const QString& fingerprint);
    /// With none, the model goes back to the one that ships with Beamscope. Throws Error or UsageError.
    static void save(const QString& fingerprint, const std::optional<Prompt>& prompt);
};

} // namespace beamscope
