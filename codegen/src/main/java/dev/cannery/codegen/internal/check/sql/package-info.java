/**
 * The {@code sql} transform. {@code Masked} hides the user's names and texts, {@code Query} has JSqlParser parse the
 * rest, {@code SqlLowering} turns its expressions into the tree, and {@code Projection} makes the output of them.
 */
@NullMarked
package dev.cannery.codegen.internal.check.sql;

import org.jspecify.annotations.NullMarked;
