package dev.cannery.jdbc.internal.read;

import dev.cannery.jdbc.api.Sql;
import java.util.Optional;

/**
 * Some of a relation's rows, which one statement gives.
 *
 * @param positions where in the result each of the fetched columns is
 * @param increment sees every row, and holds back those that an earlier run delivered; its flags end the result
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Selection(Relation relation, Sql sql, int[] positions, Optional<Increment> increment) {}
