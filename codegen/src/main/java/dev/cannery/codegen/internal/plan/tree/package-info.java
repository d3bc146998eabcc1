/** The one typed tree into which CEL, SQL and JavaScript are lowered, and from which Java is emitted. */
@NullMarked
package dev.cannery.codegen.internal.plan.tree;

import org.jspecify.annotations.NullMarked;
