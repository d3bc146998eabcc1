/** Phase four: decides how an optimised plan runs. Which steps fuse, which methods they get, and what the jar needs. */
@NullMarked
package dev.cannery.codegen.internal.implement;

import org.jspecify.annotations.NullMarked;
