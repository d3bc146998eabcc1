/** The compiler. Start at {@link dev.cannery.codegen.internal.Compiler}, which names its phases. */
@NullMarked
package dev.cannery.codegen.internal;

import org.jspecify.annotations.NullMarked;
