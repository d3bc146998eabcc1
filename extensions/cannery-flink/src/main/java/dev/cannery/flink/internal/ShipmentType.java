package dev.cannery.flink.internal;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Leads Flink to the {@link ShipmentSerializer}. */
final class ShipmentType extends TypeInformation<Shipment> {
    private static final long serialVersionUID = 1;

    @Override
    public TypeSerializer<Shipment> createSerializer(SerializerConfig config) {
        return new ShipmentSerializer();
    }

    @Override
    public Class<Shipment> getTypeClass() {
        return Shipment.class;
    }

    @Override
    public boolean isBasicType() {
        return false;
    }

    @Override
    public boolean isTupleType() {
        return false;
    }

    @Override
    public boolean isKeyType() {
        return false;
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public int getTotalFields() {
        return 1;
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof ShipmentType;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ShipmentType;
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return "Shipment";
    }
}
