#pragma once

#include <QHash>
#include <QStringList>

#include <array>
#include <vector>

namespace beamscope {

/// How BLEU finds words: sacreBLEU's `13a`, or its `zh`, in which each Chinese character is one.
enum class BleuTokenizer { Standard, Chinese };

QString nameOf(BleuTokenizer tokenizer);
/// Throws UsageError.
BleuTokenizer bleuTokenizerNamed(const QString& name);
QStringList bleuWords(QString text, BleuTokenizer tokenizer);

/// The n-grams of one length in a translation, in its reference, and in both.
struct NgramCounts {
    int output = 0;
    int reference = 0;
    int matches = 0;
};

/// All that the metrics need to know of some translations. A corpus's counts are the sum of its sentences'.
struct MetricCounts {
    std::array<NgramCounts, 4> words;      ///< [n − 1]
    std::array<NgramCounts, 6> characters; ///< [n − 1]
    int sentences = 0;
    int lengthDifference = 0; ///< Σ |words − the reference's words|

    MetricCounts& operator+=(const MetricCounts& other);

    /// 0 to 100, as sacreBLEU's default: one reference, mixed case, exponential smoothing.
    double bleu() const;
    /// 0 to 100, as sacreBLEU's default: chrF2 over six orders of characters, without spaces.
    double chrf() const;
    double meanLength() const;
    double meanReferenceLength() const;
    double meanLengthDifference() const;
    double lengthRatio() const;
};

/// A reference translation, prepared for scoring any number of outputs.
class Reference {
public:
    Reference(const QString& text, BleuTokenizer tokenizer);
    MetricCounts score(const QString& output) const;

    /// The six symbols from each position on, padded with zeros, sorted. Their beginnings are the n-grams of any order.
    using Windows = std::vector<std::array<uint, 6>>;

private:
    BleuTokenizer tokenizer_;
    QHash<QString, uint> wordIds_;
    Windows words_;
    Windows characters_;
};

} // namespace beamscope
