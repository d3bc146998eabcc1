/** A script's syntax tree. Only {@code ScriptParser} knows GraalJS's parser, which is internal to that project. */
@NullMarked
package dev.cannery.codegen.internal.check.js.syntax;

import org.jspecify.annotations.NullMarked;
