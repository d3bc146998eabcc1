package dev.cannery.api.data;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MapCellTest {
    @Test
    void theTwoZerosAreOneKey() {
        MapCell map = (MapCell) Cell.of(Type.map(Type.DOUBLE, Type.STRING));
        map.setEmpty();
        map.key(map.add()).setValue(0.0);
        map.key(map.add()).setValue(-0.0);

        assertThatThrownBy(map::checkKeys).hasMessageContaining("a key of the map is repeated");
    }
}
