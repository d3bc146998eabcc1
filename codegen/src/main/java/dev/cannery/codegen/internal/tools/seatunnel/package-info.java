/** Turns a SeaTunnel job into pipeline YAML, and accounts for every option of it. */
@NullMarked
package dev.cannery.codegen.internal.tools.seatunnel;

import org.jspecify.annotations.NullMarked;
