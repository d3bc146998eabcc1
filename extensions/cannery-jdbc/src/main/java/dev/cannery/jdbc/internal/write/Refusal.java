package dev.cannery.jdbc.internal.write;

import static java.util.Objects.requireNonNull;

import dev.cannery.api.data.BadRowException;
import dev.cannery.jdbc.api.Conflict;
import java.sql.SQLException;

/** Why a table did not take some rows. An {@link RowOperation} throws one where the database itself would not object. */
final class Refusal extends SQLException {
    private static final long serialVersionUID = 1;

    final Conflict conflict;

    /** @param reason fit to show as that of a bad row */
    Refusal(Conflict conflict, String reason) {
        super(reason);
        this.conflict = conflict;
    }

    BadRowException asBadRow() {
        return new BadRowException(requireNonNull(getMessage()));
    }
}
