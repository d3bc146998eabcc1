package dev.cannery.internal.operator;

import dev.cannery.api.data.Row;

/** A writer for an input of a {@link Join}. A key with a null in it is left empty, and so matches nothing. */
abstract class JoinInput extends OperatorInput {
    JoinInput(OperatorEnvironment environment, int input, Row row) {
        super(environment, input, row);
    }

    @Override
    final void key() {
        if (!key.hasNull()) {
            key.pack(batch);
        }
    }
}
