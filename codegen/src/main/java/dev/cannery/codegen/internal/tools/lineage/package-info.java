/** Column lineage: which source columns each column of a plan is made from, or decided by. */
@NullMarked
package dev.cannery.codegen.internal.tools.lineage;

import org.jspecify.annotations.NullMarked;
