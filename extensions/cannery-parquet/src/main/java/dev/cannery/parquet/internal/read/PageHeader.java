package dev.cannery.parquet.internal.read;

import static dev.cannery.parquet.internal.read.ThriftStruct.required;

import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;

/**
 * What stands before a page. The numbers are those of the fields in Parquet's Thrift definition.
 *
 * @param own the header that only this type of page has
 */
record PageHeader(PageType type, ThriftStruct common, ThriftStruct own) {
    static PageHeader of(ThriftStruct header) {
        PageType type = required(PageType.findByValue(header.integer(1)));
        ThriftStruct own =
                switch (type) {
                    case DATA_PAGE -> header.struct(5);
                    case DICTIONARY_PAGE -> header.struct(7);
                    case DATA_PAGE_V2 -> header.struct(8);
                    case INDEX_PAGE -> header;
                };
        return new PageHeader(type, header, own);
    }

    int size() {
        return common.integer(2);
    }

    int compressedSize() {
        return common.integer(3);
    }

    boolean hasChecksum() {
        return common.has(4);
    }

    int checksum() {
        return common.integer(4);
    }

    int entries() {
        return own.integer(1);
    }

    Encoding encoding() {
        return encoding(type == PageType.DATA_PAGE_V2 ? 4 : 2);
    }

    /** A page of the first version states how its levels are encoded. */
    Encoding definitionEncoding() {
        return encoding(3);
    }

    Encoding repetitionEncoding() {
        return encoding(4);
    }

    /** One of the second states their sizes. */
    int definitionBytes() {
        return own.integer(5);
    }

    int repetitionBytes() {
        return own.integer(6);
    }

    boolean isCompressed() {
        return !own.has(7) || own.flag(7);
    }

    private Encoding encoding(int field) {
        return required(Encoding.findByValue(own.integer(field)));
    }
}
