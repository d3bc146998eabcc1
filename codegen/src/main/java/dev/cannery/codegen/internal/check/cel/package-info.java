/**
 * The CEL front end. cel-java parses an expression; lowering gives each part its column type, with nullability and a
 * decimal's digits, which CEL's own types lack.
 */
@NullMarked
package dev.cannery.codegen.internal.check.cel;

import org.jspecify.annotations.NullMarked;
