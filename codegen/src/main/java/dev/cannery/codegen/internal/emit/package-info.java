/** Phase five: writes a physical plan as Java, the same byte for byte on every machine. */
@NullMarked
package dev.cannery.codegen.internal.emit;

import org.jspecify.annotations.NullMarked;
