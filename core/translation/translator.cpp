#include "core/translation/translator.h"

#include "core/analysis/repair.h"
#include "core/text/sentences.h"
#include "core/text/words.h"
#include "core/translation/batch.h"
#include "core/translation/guard.h"
#include "core/translation/segment_json.h"
#include "core/translation/spelling.h"

#include <algorithm>
#include <map>

namespace beamscope {
namespace {

constexpr int kSegmentsInGroup = 256; ///< second attempts wait for the end of their group
constexpr int kReviewedAtOnce = 16;   ///< each holds its encoder's output until then

/// One search for a passage. When its result will not do, a more careful attempt takes its place.
struct Attempt {
    int segment = 0;
    int offset = 0; ///< of the passage in its segment
    PassagePlace place;
    Masked masked;
    bool guarded = false; ///< see guardedConstraints()
    bool noRepeats = false;
    bool mayRepair = true;
    QString reason;      ///< why the attempt before was given up
    QString firstAnswer; ///< that attempt's text, to mark what changed
};

struct Decoded {
    Attempt attempt;
    BatchItem item;
    Hypothesis hypothesis;
    const Trace& trace() const { return item.searches.front().trace(); }
};

/// The words of `after` between what it shares with `before` at its start and at its end; at least one word.
Span changedWords(const QString& before, const QString& after) {
    const std::vector<Span> old = findWords(before);
    const std::vector<Span> now = findWords(after);
    if (now.empty())
        return {};
    std::size_t first = 0;
    while (first < old.size() && first + 1 < now.size() && old[first].of(before) == now[first].of(after))
        ++first;
    std::size_t last = now.size() - 1;
    for (std::size_t k = old.size(); k > first && last > first && old[k - 1].of(before) == now[last].of(after); --k)
        --last;
    return {now[first].start, now[last].end};
}

/// The most pieces that a model translates reliably in one search, or fewer for text that has no punctuation to
/// guide it. The recurrent models here are trained on short sentences.
int reliableLength(const Model& model, const QString& text) {
    if (model.info().architecture == "lstm")
        return 20;
    return std::ranges::any_of(text.chopped(1), [](QChar c) { return c.isPunct(); }) ? 100 : 56;
}

class TranslationRun {
public:
    TranslationRun(const Translator& translator, const QStringList& sources,
                   const std::function<void(int, Translation)>& deliver, const Progress& progress)
        : translator_(translator), model_(*translator.model), sources_(sources),
          deliver_(deliver), progress_{[this, &progress](const QString&, qint64, qint64) {
                                           progress.report("Translating", delivered_, sources_.size());
                                       },
                                       progress.stop} {}

    void run(int first, int end) {
        for (int segment = first; segment < end; ++segment) {
            progress_.check();
            add({.segment = segment, .masked = mask(model_, sources_[segment], Masking::StandIns)});
        }
        while (!waiting_.empty()) {
            std::vector<Attempt> round = std::exchange(waiting_, {});
            const auto start = [&](std::size_t i) { return begin(round[i]); };
            const auto finish = [&](std::size_t i, BatchItem item) { judge({std::move(round[i]), std::move(item)}); };
            decodeBatched(round.size(), translator_.batch, start, finish, progress_);
            reviewDecoded();
        }
    }

private:
    void add(Attempt attempt) {
        const Masked& masked = attempt.masked;
        if (masked.wordless) {
            complete(attempt, {.source = masked.source, .text = masked.source});
            return;
        }
        const int pieces = static_cast<int>(model_.splitSource(masked.text()).pieces.size());
        const int reliable = reliableLength(model_, masked.text());
        // Long unbroken text is the likeliest to lose a phrase, so it is cut well below the limit.
        const int wanted = pieces > 4 * reliable ? reliable / 3 : reliable * 2 / 3;
        if (pieces > reliable &&
            addParts(attempt,
                     splitAtPhraseEnds(masked.text(), static_cast<int>(masked.text().size() * wanted / pieces))))
            return;
        if (masked.standIns() > kMaxStandIns) {
            if (!addParts(attempt, splitInTwo(masked.text())))
                addMasked(std::move(attempt), Masking::Lifted);
        } else if (pieces == 0 || pieces > kMaxSourcePieces) {
            giveUp(attempt);
        } else {
            waiting_.push_back(std::move(attempt));
        }
    }

    void addMasked(Attempt attempt, Masking masking) {
        attempt.masked = mask(model_, attempt.masked.source, masking);
        add(std::move(attempt));
    }

    /// Cuts the passage where parts of the model's text begin. Returns false if that leaves it whole.
    bool addParts(const Attempt& whole, const std::vector<Span>& parts) {
        const QString& source = whole.masked.source;
        std::vector<int> cuts{0};
        for (std::size_t i = 1; i < parts.size(); ++i) {
            int cut = whole.masked.rewrite.backward(parts[i]).start;
            for (const Masked::Hidden& hidden : whole.masked.hidden)
                if (hidden.span.end == cut && source[hidden.span.start - 1].isSpace())
                    cut = hidden.span.start; // an opening tag goes with its word
            if (cut > cuts.back() && cut < source.size())
                cuts.push_back(cut);
        }
        if (cuts.size() == 1)
            return false;
        cuts.push_back(static_cast<int>(source.size()));
        for (std::size_t i = 0; i + 1 < cuts.size(); ++i)
            add({.segment = whole.segment,
                 .offset = whole.offset + cuts[i],
                 .place = {whole.place.first && i == 0, whole.place.last && i + 2 == cuts.size()},
                 .masked = mask(model_, Span{cuts[i], cuts[i + 1]}.of(source), Masking::StandIns),
                 .mayRepair = whole.mayRepair,
                 .reason = whole.reason,
                 .firstAnswer = whole.firstAnswer});
        return true;
    }

    BatchItem begin(const Attempt& attempt) const {
        return singleSearch(model_.prepare(attempt.masked.text(), translator_.attention), translator_.options,
                            attempt.guarded ? guardedConstraints(model_, attempt.noRepeats) : Constraints());
    }

    /// Takes the best hypothesis that has no defect, or tries again.
    void judge(Decoded decoded) {
        Attempt& attempt = decoded.attempt;
        const Trace& trace = decoded.trace();
        Defect first = Defect::None;
        for (const int slot : trace.ranking(trace.lastStep())) {
            decoded.hypothesis = trace.hypothesis(trace.lastStep(), slot);
            const Defect defect = decoded.hypothesis.finished
                                      ? defectOf(model_, attempt.masked, decoded.hypothesis.tokens)
                                      : Defect::Runaway;
            if (defect == Defect::None) {
                decoded_.push_back(std::move(decoded));
                if (decoded_.size() == kReviewedAtOnce)
                    reviewDecoded();
                return;
            }
            first = first == Defect::None ? defect : first;
            if (attempt.reason.isEmpty()) {
                attempt.reason = describe(defect);
                attempt.firstAnswer = attempt.masked.withoutStandIns(model_.text(decoded.hypothesis.tokens));
            }
        }
        retry(std::move(attempt), first);
    }

    /// Every retry masks more, forbids more or translates less at once, so they come to an end.
    void retry(Attempt attempt, Defect defect) {
        const Masking masking = attempt.masked.masking;
        const bool copying = defect == Defect::StandIn || defect == Defect::Number;
        if (copying && masking != Masking::Lifted) {
            addMasked(std::move(attempt), masking == Masking::StandIns ? Masking::Numbers : Masking::Lifted);
        } else if (!attempt.guarded && defect != Defect::Runaway) {
            attempt.guarded = true;
            waiting_.push_back(std::move(attempt));
        } else if (!attempt.noRepeats) {
            attempt.guarded = attempt.noRepeats = true;
            waiting_.push_back(std::move(attempt));
        } else if (!addParts(attempt, splitInTwo(attempt.masked.text()))) {
            giveUp(attempt);
        }
    }

    void giveUp(const Attempt& attempt) {
        const Masked& masked = attempt.masked;
        complete(attempt, {.source = masked.source,
                           .text = masked.source,
                           .findings = {{FindingKind::Copy, false, masked.core,
                                         "The model found no translation for this, so it is left as it was.", 1}}});
    }

    void reviewDecoded() {
        std::vector<Decoded> batch = std::exchange(decoded_, {});
        std::vector<Translated> translated;
        translated.reserve(batch.size());
        for (const Decoded& decoded : batch)
            translated.push_back({&decoded.item.sentence, &decoded.hypothesis});
        std::vector<Review> reviews = review(model_, translated, ReviewDepth::Quick, progress_);
        std::vector<Review> thorough;
        if (translator_.detailed)
            thorough = review(model_, translated, ReviewDepth::Thorough, progress_);
        for (std::size_t i = 0; i < batch.size(); ++i)
            if (!repair(batch[i], reviews[i]))
                accept(batch[i], std::move(translator_.detailed ? thorough[i] : reviews[i]));
    }

    /// Mends the surest finding, if it is sure and something removes it.
    bool repair(Decoded& decoded, const Review& found) {
        Attempt& attempt = decoded.attempt;
        if (!attempt.mayRepair || found.findings.empty() || found.findings.front().confidence < kSureConfidence)
            return false;
        const Finding& finding = found.findings.front();
        const Faulty faulty{&decoded.item.sentence, &decoded.trace(), &found, finding};
        for (Repair& repair : findRepairs(model_, faulty, ReviewDepth::Quick, progress_)) {
            const bool splits = repair.kind == RepairKind::Split;
            if (!splits && defectOf(model_, attempt.masked, repair.tokens) != Defect::None)
                continue;
            const QString words = finding.span.of(finding.inSource ? found.source.text : found.target.text);
            attempt.reason = QString("%1 in the first answer: “%2”. Mended by: %3.")
                                 .arg(titleOf(finding.kind), attempt.masked.withoutStandIns(words), repair.title);
            attempt.firstAnswer = attempt.masked.withoutStandIns(found.target.text);
            attempt.mayRepair = false;
            if (splits)
                return addParts(attempt, repair.parts);
            accept(decoded, std::move(repair.review));
            return true;
        }
        return false;
    }

    void accept(const Decoded& decoded, Review result) {
        const Attempt& attempt = decoded.attempt;
        spellUnknowns(model_, result);
        Passage passage = unmask(model_, attempt.masked, result, attempt.place);
        if (!attempt.reason.isEmpty())
            passage.mends.push_back({changedWords(attempt.firstAnswer, passage.text), attempt.reason});
        if (translator_.detailed) {
            for (const QJsonValue& value : hypothesesJson(decoded.trace(), model_)) {
                QJsonObject hypothesis = value.toObject();
                hypothesis["text"] = attempt.masked.withoutStandIns(hypothesis["text"].toString());
                passage.hypotheses << hypothesis;
            }
        }
        complete(attempt, std::move(passage));
    }

    void complete(const Attempt& attempt, Passage passage) {
        Unfinished& segment = unfinished_[attempt.segment];
        segment.length += passage.source.size();
        segment.passages[attempt.offset] = std::move(passage);
        if (segment.length < sources_[attempt.segment].size())
            return;
        Translation translation;
        for (auto& [offset, done] : segment.passages)
            translation.passages.push_back(std::move(done));
        unfinished_.erase(attempt.segment);
        ++delivered_;
        deliver_(attempt.segment, std::move(translation));
    }

    struct Unfinished {
        qsizetype length = 0;
        std::map<int, Passage> passages; ///< by offset
    };

    const Translator& translator_;
    const Model& model_;
    const QStringList& sources_;
    const std::function<void(int, Translation)>& deliver_;
    Progress progress_;
    std::vector<Attempt> waiting_;
    std::vector<Decoded> decoded_;
    std::map<int, Unfinished> unfinished_;
    qint64 delivered_ = 0;
};

} // namespace

void translateSegments(const Translator& translator, const QStringList& sources,
                       const std::function<void(int, Translation)>& deliver, const Progress& progress) {
    TranslationRun run(translator, sources, deliver, progress);
    const int count = static_cast<int>(sources.size());
    for (int first = 0; first < count; first += kSegmentsInGroup)
        run.run(first, std::min(count, first + kSegmentsInGroup));
    progress.report("Translating", count, count);
}

} // namespace beamscope
