#include "core/formats/archive.h"

#include <zip.h>

#include <cstdlib>
#include <cstring>

namespace beamscope {
namespace {

/// Once it has written an archive, libzip 1.7 frees the old bytes, even if they were only lent to it.
zip_source_t* sourceOfCopy(const QByteArray& bytes) {
    void* copy = bytes.isEmpty() ? nullptr : std::malloc(bytes.size());
    if (copy != nullptr)
        std::memcpy(copy, bytes.constData(), bytes.size());
    return zip_source_buffer_create(copy, bytes.size(), 1, nullptr);
}

/// Writes a copy of an archive that opens. Members that are never unpacked would else show their damage only when the
/// finished translation is saved.
bool canBeCopied(const QByteArray& bytes) {
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open_from_source(sourceOfCopy(bytes), 0, nullptr), zip_discard);
    zip_uint64_t room = bytes.size(); // members that overlap would take more
    for (zip_int64_t i = 0; i < zip_get_num_entries(zip.get(), 0); ++i) {
        zip_stat_t member{};
        if (zip_stat_index(zip.get(), i, 0, &member) != 0 || member.comp_size > room)
            return false;
        room -= member.comp_size;
        zip_file_set_comment(zip.get(), i, "-", 1, 0); // what has no change is not read
    }
    if (zip_close(zip.get()) != 0)
        return false;
    std::ignore = zip.release();
    return true;
}

} // namespace

Archive::Archive(const SourceFile& file, const QString& kind)
    : file_(file), kind_(kind), source_(sourceOfCopy(file.bytes), zip_source_free),
      zip_(zip_open_from_source(source_.get(), 0, nullptr), zip_discard) {
    if (!zip_)
        throw damaged(file.bytes.startsWith("\xD0\xCF\x11\xE0")
                          ? "it is protected by a password, or in the format of Word 97"
                          : "it is not a whole ZIP archive");
    zip_source_keep(source_.get()); // the archive has taken our reference
    const zip_int64_t count = zip_get_num_entries(zip_.get(), 0);
    if (count > kMaxArchiveMembers)
        throw Error(QString("%1 has more members than the limit of %2.").arg(file.name).arg(kMaxArchiveMembers));
    if (!canBeCopied(file.bytes))
        throw damaged("one of its members is damaged");
    for (zip_int64_t i = 0; i < count; ++i)
        members_ << QString::fromUtf8(zip_get_name(zip_.get(), i, 0));
}

Error Archive::damaged(const QString& cause) const {
    return Error(QString("Cannot read %1 as %2: %3.").arg(file_.name, kind_, cause));
}

QByteArray Archive::read(const QString& member) {
    if (!members_.contains(member))
        throw damaged("it has no " + member);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> stream(
        zip_fopen_index(zip_.get(), members_.indexOf(member), 0), zip_fclose);
    if (!stream)
        throw damaged(member + ": " + zip_strerror(zip_.get()));
    // The size that the archive states may be a lie.
    QByteArray bytes;
    for (QByteArray block(1 << 16, Qt::Uninitialized);;) {
        const zip_int64_t size = zip_fread(stream.get(), block.data(), block.size());
        if (size < 0)
            throw damaged(member + ": " + zip_file_strerror(stream.get()));
        if (size == 0)
            return bytes;
        if ((unpacked_ += size) > kMaxTextBytes)
            throw Error(
                QString("The XML in %1 is larger than the limit of %2 MB.").arg(file_.name).arg(kMaxTextBytes >> 20));
        bytes.append(block.data(), size);
    }
}

void Archive::editXml(const QString& member, const std::function<void(Splice&, const XmlNode&)>& edit) {
    Splice xml(member + " in " + file_.name, read(member), {}, kXmlDeclaration);
    edit(xml, parseXml(xml));
    if (!xml.changed())
        return;
    edited_ << xml.bytes();
    zip_source_t* source = zip_source_buffer(zip_.get(), edited_.back().constData(), edited_.back().size(), 0);
    if (zip_file_replace(zip_.get(), members_.indexOf(member), source, 0) != 0) {
        zip_source_free(source);
        throw damaged(member + ": " + zip_strerror(zip_.get()));
    }
}

QByteArray Archive::finish() {
    if (edited_.isEmpty())
        return file_.bytes;
    if (zip_close(zip_.get()) != 0)
        throw damaged(zip_strerror(zip_.get()));
    std::ignore = zip_.release();
    zip_stat_t status{};
    zip_source_stat(source_.get(), &status);
    QByteArray bytes(static_cast<qsizetype>(status.size), Qt::Uninitialized);
    if (zip_source_open(source_.get()) != 0 ||
        zip_source_read(source_.get(), bytes.data(), status.size) != bytes.size())
        throw damaged(zip_error_strerror(zip_source_error(source_.get())));
    zip_source_close(source_.get());
    return bytes;
}

} // namespace beamscope
