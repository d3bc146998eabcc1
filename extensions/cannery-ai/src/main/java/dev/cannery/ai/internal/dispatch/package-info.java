/** Gets each distinct input to a model once, many at a time, and keeps the answers. It knows no protocol. */
@NullMarked
package dev.cannery.ai.internal.dispatch;

import org.jspecify.annotations.NullMarked;
