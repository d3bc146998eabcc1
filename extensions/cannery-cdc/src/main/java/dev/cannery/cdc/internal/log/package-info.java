/** What the capture asks of any server: its tables, a snapshot of them, and its log. */
@NullMarked
package dev.cannery.cdc.internal.log;

import org.jspecify.annotations.NullMarked;
