package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Packet;
import org.apache.flink.types.RowKind;

/** The record of all of a job's streams: a packet, with the kind of its rows as Flink knows it. */
public record Shipment(RowKind kind, Packet packet) {
    static Shipment of(Packet packet) {
        RowKind kind =
                switch (packet.kind()) {
                    case INSERT -> RowKind.INSERT;
                    case UPDATE_BEFORE -> RowKind.UPDATE_BEFORE;
                    case UPDATE_AFTER -> RowKind.UPDATE_AFTER;
                    case DELETE -> RowKind.DELETE;
                };
        return new Shipment(kind, packet);
    }

    /** It shows no value, since Flink puts records into its messages. */
    @Override
    public String toString() {
        return kind.shortString() + "[" + packet.bytes().length + " bytes]";
    }
}
