package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Parcel;
import org.apache.flink.types.RowKind;

/** The record of all of a job's streams: a parcel, with the kind of its rows as Flink knows it. */
public record Shipment(RowKind kind, Parcel parcel) {
    static Shipment of(Parcel parcel) {
        RowKind kind =
                switch (parcel.kind()) {
                    case INSERT -> RowKind.INSERT;
                    case UPDATE_BEFORE -> RowKind.UPDATE_BEFORE;
                    case UPDATE_AFTER -> RowKind.UPDATE_AFTER;
                    case DELETE -> RowKind.DELETE;
                };
        return new Shipment(kind, parcel);
    }

    /** It shows no value, since Flink puts records into its messages. */
    @Override
    public String toString() {
        return kind.shortString() + "[" + parcel.bytes().length + " bytes]";
    }
}
