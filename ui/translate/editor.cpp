#include "ui/translate/editor.h"

#include "core/translation/resplit.h"
#include "core/translation/target_editing.h"

namespace beamscope {
namespace {

/// So many characters are split into segments in about ten milliseconds.
constexpr int kSplitAtOnce = 10'000;

/// Roughly how much text must be read again for some edits.
qsizetype extentOf(const Document& document, const Replacements& edits) {
    if (edits.empty())
        return document.source().size();
    const int before = document.itemAt(edits.front().span.start, true);
    qsizetype extent = document.parts()[document.itemAt(edits.back().span.end, true) + 1].segment.span.start -
                       (before < 0 ? 0 : document.parts()[before].segment.span.start);
    for (const Replacement& edit : edits)
        extent += edit.text.size();
    return extent;
}

std::vector<MemoryEntry> confirmedIn(const Document& document, const WorkChange& change) {
    const Provenance made = document.madeWith();
    std::vector<MemoryEntry> entries;
    for (const Item& item : document.items()) {
        const auto found = change.find(item.id);
        const std::optional<Edit> edit = found == change.end() ? std::nullopt : found->second.text;
        if (edit && edit->confirmed && edit != item.version.work.text && !edit->text.trimmed().isEmpty())
            entries.push_back({made.from, made.to, edit->source, edit->text});
    }
    return made.from.isEmpty() || made.to.isEmpty() ? std::vector<MemoryEntry>() : entries;
}

} // namespace

SourceChange Editor::Waiting::changeOf(const Document& document) const {
    const LineBreaks wanted = breaks.value_or(document.contents().breaks);
    return edits.empty() ? resplitAll(document, wanted) : resplit(document, edits, wanted);
}

Editor::Editor() {
    // Whatever stopped the other thread, the typed text must still reach the document.
    connect(&splitting_, &Channel::failed, this, &Editor::catchUp);
}

void Editor::open(Document document) {
    splitting_.cancel();
    waiting_.clear();
    document_ = std::move(document);
    history_ = {};
    typingAt_.reset();
    emit opened();
    emit changed();
}

/// Typing is undone a word at a time, and so is deleting by single keys.
bool Editor::continuesWord(bool inSource, const Replacements& edits) {
    const Replacement& edit = edits.front();
    const bool oneKey = edits.size() == 1 && edit.text.size() <= 2 && (edit.span.length() <= 2 || !edit.text.isEmpty());
    const bool adjacent =
        typingAt_ == std::pair(inSource, edit.span.start) || typingAt_ == std::pair(inSource, edit.span.end);
    typingAt_.reset();
    if (oneKey && (edit.text.isEmpty() || edit.text.back().isLetterOrNumber()))
        typingAt_ = {inSource, edit.span.start + static_cast<int>(edit.text.size())};
    return oneKey && adjacent && edit.span.length() <= 2;
}

History::Listener Editor::showingTarget() {
    return [this](const Replacements&, const Replacements& target) { emit paneChanged(false, target, false); };
}

void Editor::typeSource(const Replacements& edits) {
    enqueue({edits, {}, continuesWord(true, edits) ? Waiting::SameStep : Waiting::NewStep});
}

void Editor::setLineBreaks(LineBreaks breaks) {
    typingAt_.reset();
    enqueue({{}, breaks});
}

void Editor::enqueue(Waiting next) {
    if (document_.original() != nullptr) // its segments are its format's
        return;
    if (next.kind != Waiting::NoStep)
        emit touched();
    waiting_.push_back(std::move(next));
    if (waiting_.size() == 1)
        workOff();
}

void Editor::workOff() {
    while (!waiting_.empty() && !splitting_.busy()) {
        const Waiting& next = waiting_.front();
        if (extentOf(document_, next.edits) <= kSplitAtOnce) {
            applyFirst(next.changeOf(document_));
            continue;
        }
        splitting_.run([document = document_, next](const Job&) { return next.changeOf(document); },
                       [this](SourceChange change) {
                           applyFirst(std::move(change));
                           workOff();
                       });
    }
}

void Editor::catchUp() {
    splitting_.cancel();
    while (!waiting_.empty())
        applyFirst(waiting_.front().changeOf(document_));
}

std::function<Document()> Editor::snapshot() const {
    return [document = std::make_shared<Document>(document_), waiting = waiting_] {
        for (const Waiting& next : waiting) {
            SourceChange change = next.changeOf(*document);
            document->apply(change);
        }
        return std::move(*document);
    };
}

void Editor::applyFirst(SourceChange change) {
    const Waiting::Kind kind = waiting_.front().kind;
    waiting_.pop_front();
    if (kind == Waiting::NoStep)
        history_.amend(document_, std::move(change), showingTarget());
    else
        history_.apply(document_, std::move(change), kind == Waiting::SameStep, showingTarget());
    emit changed();
    if (kind != Waiting::NoStep)
        emit edited(true);
}

void Editor::announce(bool inSource) {
    emit touched();
    emit changed();
    emit edited(inSource);
}

void Editor::typeTarget(const Replacements& edits) {
    const bool fits = fitsInPlace(document_, edits);
    const int inPane = document_.targetLength() + growthOf(edits);
    WorkChange work = typedInto(document_, edits, lastEdited_);
    if (work.size() == 1)
        lastEdited_ = work.begin()->first;
    if (!work.empty())
        history_.apply(document_, std::move(work), continuesWord(false, edits), [](const auto&, const auto&) {});
    if (!fits)
        emit paneChanged(false, {{{0, inPane}, document_.target()}}, false);
    announce(false);
}

void Editor::change(WorkChange work) {
    if (work.empty())
        return;
    typingAt_.reset();
    const std::vector<MemoryEntry> entries = confirmedIn(document_, work);
    history_.apply(document_, std::move(work), false, showingTarget());
    announce(false);
    if (!entries.empty())
        emit confirmed(entries);
}

void Editor::retrace(bool (History::*step)(Document&, const History::Listener&)) {
    catchUp();
    typingAt_.reset();
    bool inSource = false;
    const auto show = [this, &inSource](const Replacements& source, const Replacements& target) {
        inSource = !source.empty();
        emit paneChanged(false, target, !inSource);
        if (inSource)
            emit paneChanged(true, source, true);
    };
    if ((history_.*step)(document_, show))
        announce(inSource);
}

void Editor::translateWith(const Provenance& settings) {
    const bool otherSourceLanguage = settings.from != document_.madeWith().from;
    typingAt_.reset();
    emit paneChanged(false, document_.translateWith(settings), false);
    if (otherSourceLanguage && (behind() || !document_.source().isEmpty()))
        enqueue({.kind = Waiting::NoStep});
    emit changed();
}

void Editor::translateAgain(const QSet<QString>& sources) {
    document_.translateAgain(sources);
    emit outdated();
    emit changed();
}

void Editor::deliver(std::vector<Translation> translations) {
    emit paneChanged(false, document_.deliver(std::move(translations)), false);
    emit changed();
}

void Editor::deliverReview(quint64 id, Translation review) {
    document_.deliverReview(id, std::move(review));
    emit changed();
}

} // namespace beamscope
