#include "core/translation/translator.h"

#include "core/text/sentences.h"
#include "core/text/words.h"
#include "core/translation/batch.h"
#include "core/translation/cutting.h"
#include "core/translation/guard.h"
#include "core/translation/hypothesis_json.h"
#include "core/translation/spelling.h"
#include "core/translation/unread.h"

#include <algorithm>
#include <map>

namespace beamscope {
namespace {

constexpr int kSegmentsInGroup = 256; ///< second attempts wait for the end of their group
constexpr int kReviewedAtOnce = 16;   ///< each holds its encoder's output until then

/// From this share of its source unread, an answer gets a second opinion.
constexpr double kDoubtfulShare = 0.2;
constexpr double kClearGain = 0.15;    ///< by which the second opinion has to be better
constexpr double kInventedShare = 0.5; ///< an answer that is still this bad is no translation

struct Decoded;

/// One search for a passage. When its result will not do, a more careful attempt takes its place.
struct Attempt {
    int segment = 0;
    int offset = 0; ///< of the passage in its segment
    PassagePlace place;
    Masked masked;
    bool guarded = false; ///< see guardedConstraints()
    bool noRepeats = false;
    bool mayRepair = true;
    QString reason;                 ///< why the attempt before was given up
    QString firstAnswer;            ///< that attempt's text, to mark what changed
    std::shared_ptr<Decoded> rival; ///< a sound but doubtful answer, which this attempt has to beat
};

struct Decoded {
    Attempt attempt;
    BatchItem item;
    Hypothesis hypothesis;
    ModelReview review;
    double unread = 0; ///< see unreadShare()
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

class TranslationRun {
public:
    TranslationRun(const Translator& translator, const QStringList& sources,
                   const std::function<void(int, Translation)>& deliver, const Progress& progress)
        : translator_(translator), model_(*translator.engine.model), sources_(sources),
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
    using Batch = std::vector<std::shared_ptr<Decoded>>;

    void add(Attempt attempt) {
        const Masked& masked = attempt.masked;
        if (masked.wordless) {
            complete(attempt, {{masked.source, masked.source}});
            return;
        }
        if (addParts(attempt, reliableParts(model_, masked)))
            return;
        const std::size_t pieces = model_.splitSource(masked.text()).pieces.size();
        if (masked.standIns() > kMaxStandIns)
            addMasked(std::move(attempt), Masking::Lifted);
        else if (pieces == 0 || pieces > kMaxSourcePieces)
            giveUp(attempt);
        else
            waiting_.push_back(std::move(attempt));
    }

    void addMasked(Attempt attempt, Masking masking) {
        attempt.masked = mask(model_, attempt.masked.source, masking);
        add(std::move(attempt));
    }

    /// Translates these stretches of a passage's source apart. Returns false if there is just one.
    bool addParts(const Attempt& whole, const std::vector<Span>& parts) {
        for (std::size_t i = 0; parts.size() > 1 && i < parts.size(); ++i)
            add({.segment = whole.segment,
                 .offset = whole.offset + parts[i].start,
                 .place = {whole.place.first && i == 0, whole.place.last && i + 1 == parts.size()},
                 .masked = mask(model_, parts[i].of(whole.masked.source), Masking::StandIns),
                 .mayRepair = whole.mayRepair,
                 .reason = whole.reason,
                 .firstAnswer = whole.firstAnswer});
        return parts.size() > 1;
    }

    BatchItem begin(const Attempt& attempt) const {
        return singleSearch(model_.prepare(attempt.masked.text(), translator_.attention), translator_.options,
                            attempt.guarded ? guardedConstraints(model_, attempt.noRepeats) : Constraints());
    }

    /// Takes the best hypothesis that has no defect, and if it can, no blemish. Without one, it tries again.
    void judge(Decoded decoded) {
        Attempt& attempt = decoded.attempt;
        const std::vector<Hypothesis> beam = decoded.trace().hypotheses(decoded.trace().lastStep());
        const auto defect = [&](const Hypothesis& one) {
            return one.finished ? defectOf(model_, attempt.masked, one.tokens) : Defect::Runaway;
        };
        const auto flaw = [&](const Hypothesis& one) {
            const Defect found = defect(one);
            return found != Defect::None ? found : blemishOf(attempt.masked, model_.text(one.tokens));
        };
        auto best = std::ranges::find(beam, Defect::None, flaw);
        if (best == beam.end())
            best = std::ranges::find(beam, Defect::None, defect);
        if (best != beam.begin() && attempt.reason.isEmpty()) {
            attempt.reason = describe(flaw(beam.front()));
            attempt.firstAnswer = attempt.masked.withoutStandIns(model_.text(beam.front().tokens));
        }
        if (best == beam.end()) {
            const Defect first = defect(beam.front());
            retry(std::move(attempt), first);
            return;
        }
        decoded.hypothesis = *best;
        decoded_.push_back(std::make_shared<Decoded>(std::move(decoded)));
        if (decoded_.size() == kReviewedAtOnce)
            reviewDecoded();
    }

    /// Every retry masks more, forbids more or translates less at once, so they come to an end.
    void retry(Attempt attempt, Defect defect) {
        const Masking masking = attempt.masked.masking;
        const bool copying = defect == Defect::StandIn || defect == Defect::Number;
        if (attempt.rival) {
            if (!askAgain(attempt))
                settle({attempt.rival});
        } else if (copying && masking != Masking::Lifted) {
            addMasked(std::move(attempt), masking == Masking::StandIns ? Masking::Numbers : Masking::Lifted);
        } else if (!attempt.guarded && defect != Defect::Runaway) {
            attempt.guarded = true;
            waiting_.push_back(std::move(attempt));
        } else if (!attempt.noRepeats) {
            attempt.guarded = attempt.noRepeats = true;
            waiting_.push_back(std::move(attempt));
        } else if (!addParts(attempt, sourceParts(attempt.masked, splitInTwo(attempt.masked.text())))) {
            giveUp(attempt);
        }
    }

    void giveUp(const Attempt& attempt) {
        const Masked& masked = attempt.masked;
        complete(
            attempt,
            {{masked.source, masked.source, {}, {}, {{FindingKind::Copy, false, masked.core, {"untranslatable"}, 1}}}});
    }

    void reviewAll(const Batch& batch, ReviewDepth depth) const {
        std::vector<Translated> translated;
        for (const auto& decoded : batch)
            translated.push_back({&decoded->item.sentence, &decoded->hypothesis});
        std::vector<ModelReview> reviews = modelReviews(model_, translated, depth, progress_);
        for (std::size_t i = 0; i < batch.size(); ++i)
            batch[i]->review = std::move(reviews[i]);
    }

    void reviewDecoded() {
        const Batch batch = std::exchange(decoded_, {});
        reviewAll(batch, ReviewDepth::Quick);
        Batch settled;
        for (const auto& decoded : batch) {
            decoded->unread = unreadShare(decoded->attempt.masked, decoded->review);
            const std::shared_ptr<Decoded> rival = std::exchange(decoded->attempt.rival, {});
            Attempt next = decoded->attempt;
            next.rival = rival && decoded->unread > rival->unread - kClearGain ? rival : decoded;
            if (next.rival->unread < kDoubtfulShare || !askAgain(next))
                settled.push_back(next.rival);
        }
        settle(std::move(settled));
    }

    /// Searches again behind the next lead-in. Returns false if there is none.
    bool askAgain(Attempt attempt) {
        const QString leadIn = nextLeadIn(model_, attempt.masked.leadIn);
        if (leadIn.isEmpty())
            return false;
        if (attempt.masked.leadIn.isEmpty())
            blameUnread(attempt, *attempt.rival);
        attempt.masked = mask(model_, attempt.masked.source, attempt.masked.masking, leadIn);
        attempt.noRepeats = false;
        waiting_.push_back(std::move(attempt));
        return true;
    }

    void settle(Batch batch) {
        std::erase_if(batch, [this](const auto& decoded) { return splitIfUnread(*decoded); });
        if (translator_.detailed)
            reviewAll(batch, ReviewDepth::Thorough);
        for (const auto& decoded : batch)
            accept(*decoded, std::move(decoded->review));
    }

    /// Translates apart a clause that was ignored, or the halves of a sentence that was.
    bool splitIfUnread(const Decoded& decoded) {
        Attempt whole = decoded.attempt;
        const Masked& masked = whole.masked;
        const QString text = masked.text().mid(masked.leadIn.size());
        std::vector<Span> parts = partsAroundUnreadClause(masked, decoded.review);
        // A copy is rightly one if the text is in the target language. Not so if it only took an invention's place, or
        // if many stand-ins made the sentence look like code.
        const bool wrongCopy = masked.standIns() > 2 || !masked.leadIn.isEmpty();
        const bool hopeless = decoded.unread >= (wrongCopy ? kCopyShare : kInventedShare);
        if (parts.empty() && hopeless && findWords(text).size() >= 8)
            for (const Span half : splitInTwo(text))
                parts.push_back(half.moved(static_cast<int>(masked.leadIn.size())));
        blameUnread(whole, decoded);
        return addParts(whole, sourceParts(masked, parts));
    }

    static void blameUnread(Attempt& next, const Decoded& first) {
        next.firstAnswer = first.attempt.masked.withoutStandIns(first.review.target.text);
        next.reason = QString("The first answer did not translate all of the source: “%1”").arg(next.firstAnswer);
    }

    void accept(const Decoded& decoded, ModelReview result) {
        const Attempt& attempt = decoded.attempt;
        spellUnknowns(model_, result);
        Translation passage = unmask(model_, attempt.masked, result, attempt.place);
        if (decoded.unread >= kInventedShare && passage.review.findings.empty())
            passage.review.findings.push_back(
                {FindingKind::Omission, true, attempt.masked.core, {"unread"}, decoded.unread});
        if (!attempt.reason.isEmpty())
            passage.mends.push_back({changedWords(attempt.firstAnswer, passage.text()), {"stored", {attempt.reason}}});
        if (translator_.detailed) {
            for (const QJsonValue value : hypothesesJson(decoded.trace(), model_)) {
                QJsonObject hypothesis = value.toObject();
                hypothesis["text"] = attempt.masked.withoutStandIns(hypothesis["text"].toString());
                passage.passages[0].hypotheses << hypothesis;
            }
        }
        passage.passages[0].request.options = translator_.options;
        complete(attempt, std::move(passage));
    }

    void complete(const Attempt& attempt, Translation passage) {
        Unfinished& segment = unfinished_[attempt.segment];
        segment.length += passage.source().size();
        segment.passages[attempt.offset] = std::move(passage);
        if (segment.length < sources_[attempt.segment].size())
            return;
        Translation translation;
        for (auto& [offset, done] : segment.passages)
            translation.append(done);
        unfinished_.erase(attempt.segment);
        ++delivered_;
        deliver_(attempt.segment, std::move(translation));
    }

    struct Unfinished {
        qsizetype length = 0;
        std::map<int, Translation> passages; ///< by offset
    };

    const Translator& translator_;
    const Model& model_;
    const QStringList& sources_;
    const std::function<void(int, Translation)>& deliver_;
    Progress progress_;
    std::vector<Attempt> waiting_;
    Batch decoded_;
    std::map<int, Unfinished> unfinished_;
    qint64 delivered_ = 0;
};

} // namespace

void translateSegments(const Translator& translator, std::span<const Segment> segments,
                       const std::function<void(int, Translation)>& deliver, const Progress& progress) {
    QStringList sources;
    for (const Segment& segment : segments)
        sources << segment.source;
    TranslationRun run(translator, sources, deliver, progress);
    const int count = static_cast<int>(sources.size());
    for (int first = 0; first < count; first += kSegmentsInGroup)
        run.run(first, std::min(count, first + kSegmentsInGroup));
    progress.report("Translating", count, count);
}

} // namespace beamscope
