#include "core/translation/masking.h"

#include "core/text/kept_spans.h"
#include "core/text/words.h"

#include <QRegularExpression>

#include <algorithm>

namespace beamscope {
namespace {

/// Models end everything with a full stop, even a heading or half a sentence. It is left off.
int keptLength(const Masked& masked, const QString& output) {
    static const QRegularExpression stop(R"([.!?…。！？](?!\d)\P{L}*$|\d(st|nd|rd|th)$)");
    const bool invented = output.endsWith('.') && !output.endsWith("..") &&
                          !masked.text().chopped(masked.stop.size()).right(8).contains(stop);
    return static_cast<int>(output.size()) - (invented ? 1 : 0);
}

/// Finds where in a translation something belongs that was taken out of its source.
class LiftedPlacer {
public:
    LiftedPlacer(const ModelReview& review, int end) : review_(review), end_(end) {}

    /// Before the first translation of the source words in `span`, or after the last.
    int edgeOf(Span span, bool before) const {
        std::vector<int> targets;
        for (int t = 0; t < review_.words.targets; ++t)
            if (hasLetterOrDigit(review_.target.wordText(t)) &&
                review_.source.words[review_.words.sourceOf(t)].span.overlaps(span))
                targets.push_back(t);
        for (int s = 0; s < review_.words.sources && targets.empty(); ++s)
            if (review_.source.words[s].span.overlaps(span))
                targets.push_back(review_.words.targetOf(s));
        if (targets.empty())
            return end_;
        const Span word = review_.target.words[before ? targets.front() : targets.back()].span;
        return std::min(end_, before ? word.start : word.end);
    }

    /// Before the punctuation that ends the translation, if the source has any there.
    int beforeClosing(const QString& sourceRest) const {
        int place = end_;
        while (!sourceRest.trimmed().isEmpty() && place > 0 && !review_.target.text[place - 1].isLetterOrNumber())
            --place;
        return place;
    }

    /// Past a comma or the like, for what follows one in the source.
    int pastPunctuation(int place) const {
        return place < end_ && QStringView(u",;:.!?").contains(review_.target.text[place]) ? place + 1 : place;
    }

    Span sourceWordBeside(int place, bool next) const {
        Span found;
        for (const Word& word : review_.source.words) {
            if (!hasLetterOrDigit(word.span.of(review_.source.text)))
                continue;
            if (next && word.span.end > place)
                return word.span;
            if (word.span.start < place)
                found = word.span;
        }
        return found;
    }

private:
    const ModelReview& review_;
    int end_;
};

/// Puts back what was taken out of the source. It keeps its order, so that tags still nest.
std::vector<Replacement> liftedInsertions(const Masked& masked, const std::vector<Masked::Hidden>& lifted,
                                          const ModelReview& review, int end) {
    const LiftedPlacer placer(review, end);
    const QString& source = masked.source;
    const QString& target = review.target.text;
    const int begin = masked.leadInLength(target);
    const auto leansRight = [&](Span span) {
        return span.end < source.size() && !source[span.end].isSpace() && !source[span.end].isPunct() &&
               (span.start == 0 || !source[span.start - 1].isLetterOrNumber()) && !span.of(source).startsWith("</");
    };
    std::vector<int> places;
    for (std::size_t i = 0; i < lifted.size(); ++i) {
        const int place = lifted[i].place;
        const bool opens = leansRight(lifted[i].span);
        Span words = placer.sourceWordBeside(place, opens);
        if (opens && i + 1 < lifted.size() && lifted[i + 1].place > place && !leansRight(lifted[i + 1].span))
            words = {place, lifted[i + 1].place};
        if (!opens && i > 0 && lifted[i - 1].place < place && leansRight(lifted[i - 1].span))
            words = {lifted[i - 1].place, place};
        const QString before = masked.text().left(place).mid(masked.leadIn.size());
        if (!hasLetterOrDigit(before))
            places.push_back(begin);
        else if (!hasLetterOrDigit(masked.text().mid(place)))
            places.push_back(placer.beforeClosing(masked.text().mid(place)));
        else if (!opens && before.back().isPunct())
            places.push_back(placer.pastPunctuation(placer.edgeOf(words, opens)));
        else
            places.push_back(placer.edgeOf(words, opens));
        places.back() = std::max(begin, places.back());
    }
    std::ranges::sort(places);

    std::vector<Replacement> insertions;
    for (std::size_t i = 0; i < lifted.size(); ++i) {
        const Span span = lifted[i].span;
        const int place = places[i];
        const bool word = masked.masking == Masking::Lifted && hasLetterOrDigit(span.of(source)) &&
                          !QStringView(u"<[]").contains(source[span.start]);
        const auto apart = [&](int at) { return at >= 0 && at < source.size() && (word || source[at].isSpace()); };
        const bool shared = i > 0 && places[i - 1] == place;
        const QChar left = shared ? insertions.back().text.back() : place > begin ? target[place - 1] : ' ';
        const bool wordFollows = place < end && target[place].isLetterOrNumber();
        insertions.push_back({{place, place},
                              (apart(span.start - 1) && !left.isSpace() ? " " : "") + span.of(source) +
                                  (apart(span.end) && wordFollows ? " " : "")});
    }
    return insertions;
}

/// What follows the translated core: the source's own ending, in the target language's punctuation.
QString passageEnding(const Model& model, const Masked& masked, PassagePlace place) {
    QString ending = masked.source.mid(masked.core.end);
    if (!writesSpaces(model.info().to))
        return ending;
    ending.replace(u'，', ',').replace(u'、', ',').replace(u'；', ';');
    return place.last || masked.source.back().isSpace() ? ending : ending + ' ';
}

Span sourceOfWord(const Masked& masked, const ModelReview& review, int targetWord) {
    return masked.rewrite.backward(review.source.words[review.words.sourceOf(targetWord)].span);
}

bool wasInCapitals(const Masked& masked, const ModelReview& review, int targetWord) {
    return std::ranges::any_of(masked.capitals, [&](Span capitals) {
        return capitals.length() == masked.source.size() || capitals.overlaps(sourceOfWord(masked, review, targetWord));
    });
}

/// The edits that turn the model's output into the reader's text. `output` gets those that move nothing.
std::vector<Replacement> restorations(const Model& model, const Masked& masked, const ModelReview& review,
                                      PassagePlace place, QString& output) {
    const int end = keptLength(masked, output);
    static const QRegularExpression opener(
        R"(^(The|An?|It|He|She|We|They|You|Th(is|at|ere|en)|And|But|Und|Aber|D(er|ie|as))\b)");
    const int begin = masked.leadInLength(output);
    if (!place.first && !masked.text()[masked.leadIn.size()].isUpper() && output.mid(begin).contains(opener))
        output[begin] = output[begin].toLower();

    std::vector<Replacement> edits{{{0, begin}, masked.source.left(masked.core.start)}};
    std::vector<Masked::Hidden> lifted;
    std::vector<Span> standIns;
    for (const Masked::Hidden& hidden : masked.hidden) {
        if (const std::optional<Span> found = findStandIn(output, hidden.standIn)) {
            edits.push_back({*found, hidden.span.of(masked.source)});
            standIns.push_back(*found);
        } else {
            lifted.push_back(hidden);
        }
    }
    for (Replacement& insertion : liftedInsertions(masked, lifted, review, end)) {
        for (const Span standIn : standIns)
            if (standIn.overlaps(insertion.span))
                insertion.span = {standIn.end, standIn.end};
        edits.push_back(std::move(insertion));
    }
    for (int t = 0; t < review.words.targets; ++t) {
        const Span word = review.target.words[t].span;
        if (word.end <= std::max(begin, word.start) || !wasInCapitals(masked, review, t))
            continue;
        for (int i = std::max(begin, word.start); i < word.end; ++i) {
            if (output[i] == u'ß')
                edits.push_back({{i, i + 1}, "SS"});
            else
                output[i] = output[i].toUpper();
        }
    }
    // The tokenizer spells an ellipsis out.
    const auto dots = static_cast<int>(output.indexOf("...", begin));
    const auto inDots = [dots](const Replacement& edit) { return edit.span.overlaps({dots, dots + 3}); };
    if (dots >= 0 && masked.source.contains(u'…') && std::ranges::none_of(edits, inDots))
        edits.push_back({{dots, dots + 3}, "…"});
    edits.push_back({{end, static_cast<int>(output.size())}, passageEnding(model, masked, place)});
    return edits;
}

} // namespace

Translation unmask(const Model& model, const Masked& masked, const ModelReview& review, PassagePlace place) {
    QString output = review.target.text;
    std::vector<Replacement> edits = restorations(model, masked, review, place, output);
    const Rewrite restored(output, std::move(edits));
    Translation result{{masked.source, restored.text()}};
    result.passages.push_back({spanOf(masked.source),
                               spanOf(restored.text()),
                               {.masking = masked.masking, .context = masked.leadIn},
                               masked.text(),
                               review.target.text});
    Review& passage = result.review;
    const int begin = masked.leadInLength(output);
    const int end = keptLength(masked, output);
    for (const SourceWord& word : review.review.sourceWords)
        if (const Span span = masked.rewrite.backward(word.span);
            span.length() > 0 && word.span.start >= masked.leadIn.size())
            passage.sourceWords.push_back({span, restored.forward(word.target), word.coverage, word.omissionRisk});
    for (int t = 0; t < review.words.targets; ++t) {
        const Span word = review.target.words[t].span;
        if (word.length() > 0 && word.start >= begin && word.start < end)
            passage.targetWords.push_back(
                {restored.forward(word), sourceOfWord(masked, review, t),
                 t < review.review.targetWords.size() ? review.review.targetWords[t].additionRisk : 0});
    }
    for (Finding finding : review.review.findings) {
        if (finding.span.length() > 0 && finding.span.end <= (finding.inSource ? masked.leadIn.size() : begin))
            continue;
        finding.span = finding.inSource ? masked.rewrite.backward(finding.span) : restored.forward(finding.span);
        passage.findings.push_back(std::move(finding));
    }
    return result;
}

} // namespace beamscope
