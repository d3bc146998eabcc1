/** Tests for transforms. Start at {@link dev.cannery.testkit.TransformTest}. */
@NullMarked
package dev.cannery.testkit;

import org.jspecify.annotations.NullMarked;
