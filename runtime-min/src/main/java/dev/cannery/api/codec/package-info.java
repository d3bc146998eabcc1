/** Cannery's own conversions between values and text, JSON or bytes. {@link dev.cannery.api.codec.Codecs} hands them out. */
@NullMarked
package dev.cannery.api.codec;

import org.jspecify.annotations.NullMarked;
