#include "ui/inspect/attention_dialog.h"

#include "ui/common/card.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QGuiApplication>
#include <QPainter>
#include <QPushButton>
#include <QScreen>

#include <numeric>

namespace beamscope {
namespace {

constexpr QSize kThumbnailSize(68, 82);
/// Among more, the few that align would be lost in a table, so the best come first.
constexpr int kMostHeadsByLayer = 200;
constexpr int kHeadsInARow = 12;

QString nameOfHead(int head) {
    return head == AttentionChoice::kAllHeads ? AttentionDialog::tr("mean") : AttentionDialog::tr("head %1").arg(head);
}

/// Whatever their weights.
bool sameHead(const AttentionChoice::Head& a, const AttentionChoice::Head& b) {
    return a.layer == b.layer && a.head == b.head;
}

/// The mean of the last layer's heads, per piece and renormalised.
AttentionChoice plainAttention(const ModelInfo& info) {
    return {.heads = {{info.layers - 1, AttentionChoice::kAllHeads}}};
}

} // namespace

class AttentionDialog::Thumbnail : public QAbstractButton {
public:
    AttentionChoice::Head head;
    Alignment alignment;
    std::optional<double> quality;
    bool picked = false;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Colors& c = colors();
        QPainter painter(this);
        const QRect picture(4, 4, width() - 8, width() - 8);
        painter.fillRect(rect(), picked ? c.accentSoft : c.card);
        QImage image(std::max(1, alignment.targets), std::max(1, alignment.sources), QImage::Format_RGB32);
        image.fill(heatColor(0));
        for (int source = 0; source < alignment.sources; ++source)
            for (int target = 0; target < alignment.targets; ++target)
                image.setPixelColor(target, source, heatColor(alignment.at(source, target)));
        painter.drawImage(picture, image);
        if (quality) {
            painter.fillRect(QRectF(4, picture.bottom() + 8, (picture.width() - 28) * *quality, 4), c.good);
            painter.setFont(scaledFont(font(), 0.85));
            painter.setPen(c.muted);
            painter.drawText(QRect(0, picture.bottom() + 2, width() - 4, 15), Qt::AlignRight | Qt::AlignVCenter,
                             formatNumber(*quality));
        }
        painter.setPen(QPen(hasFocus() ? c.text : picked ? c.accent : c.border, picked ? 2 : 1));
        painter.drawRect(rect().adjusted(1, 1, -1, -1));
    }
};

AttentionDialog::AttentionDialog(Inspector& inspector, QWidget* parent)
    : QDialog(parent), inspector_(inspector), channel_(inspector.session().worker(), Priority::Soon),
      calibrated_(new QPushButton(tr("Calibrated"))), plain_(new QPushButton(tr("The paper's plain formula"))),
      grid_(new QGridLayout), commandLine_(new Label({}, Label::Muted)) {
    setWindowTitle(tr("Which attention counts as coverage"));
    setAttribute(Qt::WA_DeleteOnClose);
    Session& session = inspector.session();

    auto* presets = new QHBoxLayout;
    calibrated_->setObjectName("calibrated");
    calibrated_->setToolTip(plainTip(tr("The heads that were measured to align best in this model.")));
    plain_->setObjectName("plain");
    plain_->setToolTip(plainTip(tr("The mean of the last layer's heads, per piece, renormalised over the text.")));
    for (QPushButton* button : {calibrated_, plain_}) {
        button->setCheckable(true);
        button->setAutoDefault(false);
        presets->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, button, &session] {
            const Engine& engine = *session.engine();
            session.setAttention(button == plain_ ? plainAttention(engine.model->info()) : engine.settings.attention);
            showChoice();
        });
    }
    commandLine_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    commandLine_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    commandLine_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    presets->addWidget(commandLine_, 1);

    auto* flags = new QHBoxLayout;
    const auto addFlag = [&](const QString& text, bool AttentionChoice::*value, const QString& help) {
        auto* box = new QCheckBox(text);
        box->setToolTip(plainTip(help));
        flags->addWidget(box);
        flags_.push_back({box, value});
        connect(box, &QCheckBox::clicked, this, [&session, value](bool on) {
            AttentionChoice choice = session.attention();
            choice.*value = on;
            session.setAttention(choice);
        });
    };
    addFlag(tr("One step later"), &AttentionChoice::later,
            tr("Read attention when the target word is the decoder's input. Early layers align best then."));
    addFlag(tr("Weigh by value"), &AttentionChoice::valueNorm,
            tr("Weigh each source position by the length of its value vector: by what it really contributes."));
    addFlag(tr("Do not renormalise"), &AttentionChoice::leaveEnd,
            tr("Leave out the weight on the prompt and the end token, so that a column adds up to less than 1."));
    addFlag(tr("Count by word"), &AttentionChoice::byWord, tr("Score each word's coverage instead of each piece's."));
    addFlag(tr("Discount copies"), &AttentionChoice::noCopy,
            tr("Count only a tenth of the attention of words that merely copy the source. Large beams find copies."));
    weigh_ = new QCheckBox(tr("Weigh words"));
    weigh_->setToolTip(
        plainTip(tr("Common words, which often have no translation of their own, count less in the coverage score.")));
    weigh_->setEnabled(session.engine()->settings.attention.weigh || session.attention().weigh);
    flags->addWidget(weigh_);
    connect(weigh_, &QCheckBox::clicked, this,
            [&session,
             range = (session.attention().weigh ? session.attention() : session.engine()->settings.attention).weigh](
                bool on) {
                AttentionChoice choice = session.attention();
                choice.weigh = on ? range : std::nullopt;
                session.setAttention(choice);
            });
    flags->addStretch();

    auto* help =
        new Label(tr("A good head shows one clear stroke. Its quality is how often it points at the source word "
                     "that a target word depends on. Click a head to use it, or Ctrl+click to add it."),
                  Label::Muted);
    help->setWordWrap(true);
    auto* heads = new QWidget;
    heads->setLayout(grid_);
    makeGrid();

    auto* column = new QVBoxLayout(this);
    column->addLayout(presets);
    column->addLayout(flags);
    column->addWidget(new Card({}, scrolling(heads, Qt::ScrollBarAsNeeded)), 1);
    column->addWidget(help);
    resize((heads->sizeHint() + QSize(90, 160)).boundedTo(screen()->availableSize() * 0.9));

    connect(&session, &Session::engineChanged, this, &QDialog::close);
    connect(&session, &Session::attentionChanged, this, &AttentionDialog::showChoice);
    connect(&inspector, &Inspector::finished, this, &AttentionDialog::drawThumbnails);
    connect(&channel_, &Channel::failed, help, &Label::setText);
    showChoice();
    drawThumbnails();
}

void AttentionDialog::addThumbnail(AttentionChoice::Head head, int row, int column) {
    Thumbnail* thumbnail = thumbnails_.emplace_back(new Thumbnail);
    thumbnail->head = head;
    thumbnail->setObjectName(QString("head %1:%2").arg(head.layer).arg(head.head));
    thumbnail->setAccessibleName(tr("Layer %1, %2").arg(head.layer).arg(nameOfHead(head.head)));
    thumbnail->setFixedSize(kThumbnailSize);
    grid_->addWidget(thumbnail, row, column);
    connect(thumbnail, &Thumbnail::clicked, this,
            [this, head] { pick(head, QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier)); });
}

void AttentionDialog::layOutByLayer(const ModelInfo& info) {
    for (int column = 0; column < (info.heads > 1 ? info.heads + 1 : 1); ++column) {
        const int head = column == 0 ? AttentionChoice::kAllHeads : column - 1;
        grid_->addWidget(new Label(nameOfHead(head), Label::Muted), 0, column + 1, Qt::AlignCenter);
        for (int layer = 0; layer < info.layers; ++layer) {
            if (column == 0)
                grid_->addWidget(new Label(tr("layer %1").arg(layer) + ' ', Label::Muted), layer + 1, 0);
            addThumbnail({layer, head}, layer + 1, column + 1);
        }
    }
}

void AttentionDialog::layOutByQuality(const ModelInfo& info, const ModelSettings& settings) {
    const std::vector<double>& quality = settings.attention.later ? settings.headQualityLater : settings.headQuality;
    std::vector<int> order(static_cast<std::size_t>(info.layers) * info.heads);
    std::iota(order.begin(), order.end(), 0);
    if (quality.size() == order.size())
        std::ranges::stable_sort(order, std::greater(), [&](int index) { return quality[index]; });
    for (int place = 0; const int index : order) {
        const AttentionChoice::Head head{index / info.heads, index % info.heads};
        const int row = 2 * (place / kHeadsInARow);
        const int column = place++ % kHeadsInARow;
        grid_->addWidget(new Label(QString("%1:%2").arg(head.layer).arg(head.head), Label::Muted), row, column,
                         Qt::AlignCenter);
        addThumbnail(head, row + 1, column);
    }
}

void AttentionDialog::makeGrid() {
    const Engine& engine = *inspector_.session().engine();
    const ModelInfo& info = engine.model->info();
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setSpacing(2);
    if (info.layers * info.heads > kMostHeadsByLayer)
        layOutByQuality(info, engine.settings);
    else
        layOutByLayer(info);
    grid_->setColumnStretch(grid_->columnCount(), 1);
    grid_->setRowStretch(grid_->rowCount(), 1);
}

void AttentionDialog::pick(AttentionChoice::Head head, bool add) {
    AttentionChoice choice = inspector_.session().attention();
    if (!add)
        choice.heads.clear();
    const auto same = [head](const AttentionChoice::Head& other) { return sameHead(other, head); };
    if (std::erase_if(choice.heads, same) == 0 || choice.heads.empty()) {
        // A layer counts either as its mean or by single heads.
        std::erase_if(choice.heads, [head](const AttentionChoice::Head& other) {
            return other.layer == head.layer && std::min(other.head, head.head) == AttentionChoice::kAllHeads;
        });
        choice.heads.push_back(head);
    }
    inspector_.session().setAttention(choice);
}

void AttentionDialog::showChoice() {
    const Engine& engine = *inspector_.session().engine();
    const AttentionChoice& choice = inspector_.session().attention();
    calibrated_->setChecked(choice == engine.settings.attention);
    plain_->setChecked(choice == plainAttention(engine.model->info()));
    commandLine_->setText("--attention " + choice.toString());
    weigh_->setChecked(choice.weigh.has_value());
    for (const Flag& flag : flags_)
        flag.box->setChecked(choice.*flag.value);
    const std::vector<double>& qualities =
        choice.later ? engine.settings.headQualityLater : engine.settings.headQuality;
    for (Thumbnail* thumbnail : thumbnails_) {
        const AttentionChoice::Head head = thumbnail->head;
        const std::size_t index = head.layer * engine.model->info().heads + head.head;
        thumbnail->quality =
            head.head >= 0 && index < qualities.size() ? std::optional(qualities[index]) : std::nullopt;
        thumbnail->picked = std::ranges::any_of(
            choice.heads, [head](const AttentionChoice::Head& other) { return sameHead(other, head); });
        thumbnail->update();
    }
}

void AttentionDialog::drawThumbnails() {
    AttentionChoice flags = inspector_.session().attention();
    flags.heads.clear();
    const std::pair wanted(inspector_.state().sentenceNumber(), flags);
    if (!isVisible() && drawn_) // closed, and about to be deleted
        return;
    if (!inspector_.settled() || std::exchange(drawn_, wanted) == wanted)
        return;
    std::vector<AttentionChoice> choices(thumbnails_.size(), flags);
    for (int i = 0; i < choices.size(); ++i)
        choices[i].heads = {thumbnails_[i]->head};
    channel_.run([bench = inspector_.bench(), tokens = inspector_.state().hypothesis().tokens,
                  choices](const Job&) { return bench->model().alignments(bench->sentence().source, tokens, choices); },
                 [this](std::vector<Alignment> alignments) {
                     for (int i = 0; i < alignments.size(); ++i) {
                         thumbnails_[i]->alignment = std::move(alignments[i]);
                         thumbnails_[i]->update();
                     }
                 });
}

} // namespace beamscope
