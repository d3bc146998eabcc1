/**
 * Matches RE2's regular expressions on UTF-8, without allocation and in linear time. RE2/J parses a regex and compiles it to
 * a program; a backtracker runs that for as long as it makes good progress, and a Pike VM takes over where it does not.
 */
@NullMarked
package dev.cannery.internal.function.regex;

import org.jspecify.annotations.NullMarked;
