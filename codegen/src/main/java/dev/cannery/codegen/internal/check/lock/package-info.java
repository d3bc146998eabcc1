/** {@code schemas.lock.json}: the schemas that builds have fetched, so that a change shows and a server may be away. */
@NullMarked
package dev.cannery.codegen.internal.check.lock;

import org.jspecify.annotations.NullMarked;
