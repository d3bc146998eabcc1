package dev.cannery.codegen.internal.schema;

import dev.cannery.api.data.Type;
import dev.cannery.api.plan.Default;
import dev.cannery.api.plan.Doc;
import dev.cannery.api.plan.Range;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A source's {@code schema}. */
@Doc("The source's columns.")
public record SchemaOptions(
        @Doc("Each column's type, in order. A nested mapping is a struct.") @Range(min = 1)
        Optional<Map<String, Type>> fields,

        @Doc("A CSV or JSON sample to infer the columns from, relative to the pipeline's file.")
        Optional<String> infer,

        @Doc("The columns that identify a row.") Optional<List<String>> primaryKey,

        @Doc("Types to use in place of the ones that were fetched or inferred.") @Default("{}")
        Map<String, Type> override,

        @Doc("Columns whose values no message or reject shows.") @Default("[]")
        List<String> sensitive) {}
