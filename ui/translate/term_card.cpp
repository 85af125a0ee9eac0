#include "ui/translate/term_card.h"

#include "core/text/text_file.h"
#include "ui/terms/match_list.h"

namespace beamscope {
namespace {

QString selectedIn(const TextPane& pane) {
    return pane.selection().length() > kLongestTerm ? QString() : pane.selection().of(pane.text()).simplified();
}

std::vector<TermUse> termsIn(const std::shared_ptr<const Glossary>& glossary, const QString& source) {
    return glossary ? glossary->find(source) : std::vector<TermUse>();
}

} // namespace

TermCard::TermCard(Session& session, Terminology& terms, Editor& editor, PanePair& panes)
    : Card(tr("From the memory")), session_(session), terms_(terms), editor_(editor), panes_(panes),
      matches_(new MatchList) {
    body()->addWidget(matches_);
    hide();
    connect(matches_, &MatchList::chosen, this, &TermCard::use);
    connect(&panes, &PanePair::refreshed, this, &TermCard::findMatches);
    connect(&terms, &Terminology::changed, this, &TermCard::findAffected);
    connect(&editor, &Editor::confirmed, this, &TermCard::remember);
    connect(&writing_, &Channel::failed, &session, &Session::showError);
    for (Channel* channel : {&comparing_, &matching_})
        connect(channel, &Channel::failed, &session, &Session::showStatus);
}

void TermCard::addTerm() {
    const Provenance made = editor_.document().madeWith();
    glossary_ = terms_.glossary(made.from, made.to);
    terms_.addTerm(window(), made.from, made.to, selectedIn(*panes_.source()), selectedIn(*panes_.target()));
}

void TermCard::showGlossary() {
    const Provenance made = editor_.document().madeWith();
    glossary_ = terms_.glossary(made.from, made.to);
    terms_.showGlossary(window(), made.from, made.to);
}

void TermCard::showMemory() {
    const Provenance made = editor_.document().madeWith();
    glossary_ = terms_.glossary(made.from, made.to);
    terms_.showMemory(window(), made.from, made.to);
}

void TermCard::remember(const std::vector<MemoryEntry>& entries) {
    unwritten_.insert(unwritten_.end(), entries.begin(), entries.end());
    writing_.run([memory = terms_.memory(), entries = unwritten_](const Job&) { memory->remember(entries); },
                 [this] {
                     QSet<QString> sources;
                     for (const MemoryEntry& entry : std::exchange(unwritten_, {}))
                         sources << entry.source;
                     editor_.translateAgain(sources);
                 });
}

void TermCard::finishWriting() {
    if (unwritten_.empty())
        return;
    writing_.cancel();
    try {
        terms_.memory()->remember(std::exchange(unwritten_, {}));
    } catch (const Error& error) {
        session_.showError(error.what());
    }
}

void TermCard::findAffected() {
    const Provenance made = editor_.document().madeWith();
    std::vector<SharedTranslation> translations;
    for (const Item& item : editor_.document().items())
        if (!item.version.stale)
            translations.push_back(item.version.machine);
    const std::shared_ptr<const Glossary> now = terms_.glossary(made.from, made.to);
    comparing_.run(
        [translations, made, now, before = glossary_, memory = terms_.memory()](const Job& job) {
            QSet<QString> sources;
            for (const SharedTranslation& translation : translations) {
                job.yield();
                const QString& source = translation->source();
                const std::optional<QString> exact = memory->exact(made.from, made.to, source);
                if ((exact ? exact != translation->text() : translation->remembered) ||
                    termsIn(before, source) != termsIn(now, source))
                    sources << source;
            }
            return sources;
        },
        [this, now](const QSet<QString>& sources) {
            glossary_ = now;
            matchedKey_.clear();
            editor_.translateAgain(sources);
        });
}

void TermCard::findMatches() {
    const Document& document = editor_.document();
    const Spot caret = panes_.caret();
    const int index = caret.inSource ? -1 : itemUnder(document, caret);
    const Item& item = index < 0 ? document.parts().back() : document.items()[index];
    const Provenance made = document.madeWith();
    // A person's own typing brings no new matches, but a new machine translation may be one of them.
    const QStringList key{made.to, item.segment.source, item.version.work.text ? QString() : item.text()};
    matchedId_ = item.id;
    if (std::exchange(matchedKey_, key) == key)
        return;
    matches_->setEnabled(false); // those on show are another sentence's
    matching_.run(
        [memory = terms_.memory(), made, source = item.segment.source, text = item.text()](const Job&) {
            std::vector<FuzzyMatch> found;
            if (!source.isEmpty())
                found = memory->similar(made.from, made.to, source);
            std::erase_if(found, [&text](const FuzzyMatch& match) { return match.target == text; });
            return found;
        },
        [this, source = item.segment.source](std::vector<FuzzyMatch> found) {
            setVisible(!found.empty());
            matches_->setMatches(source, std::move(found));
            matches_->setEnabled(true);
        });
}

void TermCard::use(const QString& target) {
    const int part = editor_.document().partWithId(matchedId_);
    if (part < 0 || matchedId_ == Document::kEnd)
        return;
    const Item& item = editor_.document().parts()[part];
    Work work = item.version.work;
    work.text = Edit{cleanText(target), item.segment.source};
    editor_.change({{item.id, work}});
    panes_.target()->setFocus();
}

} // namespace beamscope
